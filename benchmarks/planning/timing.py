"""Fair timing on a busy machine: CPU time, with the contenders interleaved."""

import gc
import sys
import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import TypeVar

_Result = TypeVar("_Result")


def forget_formulas() -> None:
    """Empty every cache of formulas, so that no task reuses another's work."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("wayword_core.formula", "rstl_planner_node")):
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value.cache_info().maxsize:
                    value.cache_clear()


def timed(work: Callable[[], _Result]) -> tuple[float, _Result]:
    """Milliseconds of CPU time, and the result. As in `timeit`, garbage is collected outside."""
    gc.disable()
    try:
        begun = time.process_time()
        result = work()
        return 1e3 * (time.process_time() - begun), result
    finally:
        gc.enable()


def side_by_side(contenders: Sequence[Callable[[], object]], rounds: int = 7) -> list[float]:
    """Each one's median milliseconds a call, over rounds of about 20 ms each."""
    for work in contenders:
        work()
    repeats = [max(round(20 / max(timed(work)[0], 1e-3)), 1) for work in contenders]
    samples = [
        [timed(_repeated(work, n))[0] / n for work, n in zip(contenders, repeats, strict=True)]
        for _ in range(rounds)
    ]
    return [median(column) for column in zip(*samples, strict=True)]


def _repeated(work: Callable[[], object], count: int) -> Callable[[], None]:
    def run() -> None:
        for _ in range(count):
            work()

    return run
