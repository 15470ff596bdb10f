"""The translator and the planner, called in this process."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from wayword_core.contracts import Method, Plan, PlanRequest, Translation
from wayword_core.errors import CommandError
from wayword_core.world import World

if TYPE_CHECKING:
    from nl_translator_node.translator import Translator
    from rstl_planner_node.planner import Planner

_Question = TypeVar("_Question")
_Answer = TypeVar("_Answer")


class LocalServices:
    """Each is loaded when first needed. `seconds` adds up their work, but not that loading."""

    def __init__(self, world: World, model: Path | None, method: Method) -> None:
        self.seconds = 0.0
        self._world, self._model, self._method = world, model, method

    def translate(self, text: str) -> Future[Translation]:
        return self._timed(self.translator.translate, text)

    def plan(self, request: PlanRequest) -> Future[Plan]:
        return self._timed(self._planner.plan, request)

    @cached_property
    def translator(self) -> "Translator":
        from nl_translator_node.translator import Translator

        return Translator(self._world, self._model)

    @cached_property
    def _planner(self) -> "Planner":
        from rstl_planner_node.planner import Planner

        return Planner(self._world, self._method)

    def _timed(self, serve: Callable[[_Question], _Answer], question: _Question) -> Future[_Answer]:
        future: Future[_Answer] = Future()
        started = time.perf_counter()
        try:
            future.set_result(serve(question))
        except CommandError as error:
            future.set_exception(error)
        self.seconds += time.perf_counter() - started
        return future
