"""Times several ways of answering the same queries."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from benchmarks.planning.timing import side_by_side
from wayword_core.errors import Refused


def milliseconds_per_query(
    contenders: Mapping[str, Callable[[str], object]], texts: Sequence[str], rounds: int = 7
) -> dict[str, float]:
    work = [partial(_answer_all, answer, texts) for answer in contenders.values()]
    totals = side_by_side(work, rounds)
    return {name: total / len(texts) for name, total in zip(contenders, totals, strict=True)}


def _answer_all(answer: Callable[[str], object], texts: Sequence[str]) -> None:
    for text in texts:
        try:
            answer(text)
        except Refused as refusal:
            str(refusal)  # wording the reason is part of the answer
