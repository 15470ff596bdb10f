"""How the executor asks the translator and the planner, without ever blocking.

Work that must wait is written as a generator, a `Task`, which yields until it can go on. Closing
the task withdraws its question, so an answer that comes late finds nobody to act on it.
"""

from collections.abc import Generator
from concurrent.futures import Future
from typing import Protocol, TypeVar

from executor_node.clock import Clock
from wayword_core.contracts import Plan, PlanRequest, Translation
from wayword_core.errors import TimedOut

_Result = TypeVar("_Result")
Task = Generator[None, None, _Result]


class Services(Protocol):
    """Each future ends with the answer or a CommandError, or never ends."""

    def translate(self, text: str) -> Future[Translation]: ...

    def plan(self, request: PlanRequest) -> Future[Plan]: ...


def answer(future: Future[_Result], asked: str, seconds: float, clock: Clock) -> Task[_Result]:
    """The future's result. Raises TimedOut if `asked` gives none in time."""
    deadline = clock.steady() + seconds
    try:
        while not future.done():
            if clock.steady() > deadline:
                raise TimedOut(f"the {asked} did not answer within {seconds:g} s")
            yield
        return future.result()
    finally:
        future.cancel()
