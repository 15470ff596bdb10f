"""Times several ways of answering the same queries, side by side."""

import time
from collections.abc import Callable, Mapping, Sequence
from statistics import median

from wayword_core.errors import Refused


def milliseconds_per_query(
    contenders: Mapping[str, Callable[[str], object]], texts: Sequence[str], rounds: int = 7
) -> dict[str, float]:
    """CPU time, the median of interleaved rounds, so that a busy machine slows all alike."""
    samples: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, answer in contenders.items():
            started = time.process_time()
            for text in texts:
                try:
                    answer(text)
                except Refused as refusal:
                    str(refusal)  # wording the reason is part of the answer
            samples[name].append(1000 * (time.process_time() - started) / len(texts))
    return {name: median(times) for name, times in samples.items()}
