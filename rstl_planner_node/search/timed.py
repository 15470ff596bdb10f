"""Earliest-first search with clocks: a state is what remains of a timed formula, to the second."""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple, Protocol

from rstl_planner_node.search.budget import Budget
from rstl_planner_node.search.state import Labels, State
from wayword_core.formula import Formula, Op
from wayword_core.formula.entailment import entails

RESTING = "standing still"  # a label that holds only during waits
SPARE = 0.3  # seconds added to every wait
_VISITS = 4  # with different clocks, to one place in one stage of the mission


class Move(NamedTuple):
    """A way to another position: what holds on it, and for how many seconds."""

    to: int
    spells: Sequence[tuple[Labels, float]]
    nodes: Sequence[int] = ()


class Step(NamedTuple):
    """A move, or a wait if it has no spells; with its duration (s) and the state after it."""

    move: Move
    seconds: float
    state: State


class Stage(Protocol):
    """Where a timed search plays out."""

    def labels(self, position: int) -> Labels: ...
    def moves(self, position: int, state: State) -> Iterable[Move]: ...
    def may_end(self, position: int, state: State) -> bool: ...
    def vicinity(self, position: int) -> Hashable:
        """Equal for positions that are as good as the same."""


def schedules(stage: Stage, state: State, origin: int, budget: Budget) -> Iterator[list[Step]]:
    """Moves and waits that complete the mission, quickest first. It may miss some."""
    order = count()
    visits: dict[Hashable, list[State]] = defaultdict(list)
    first = Step(Move(origin, ()), 0.0, state.after(stage.labels(origin)))
    heap = [(0.0, next(order), False, [first])]
    while heap:
        budget.check()
        time, _, is_done, steps = heapq.heappop(heap)
        if is_done:
            yield steps
            continue
        position, state = steps[-1].move.to, steps[-1].state
        earlier = visits[stage.vicinity(position), outline(state.formula), state.excused]
        if len(earlier) >= _VISITS or any(_is_no_better(state, other) for other in earlier):
            continue
        earlier.append(state)
        resting = stage.labels(position) | {RESTING}
        if stage.may_end(position, state):
            last = _closing_wait(state, position, resting)
            heapq.heappush(heap, (time + last.seconds, next(order), True, [*steps, last]))
            if not state.formula.is_timed:
                continue
        moves = [_moved(state, move) for move in stage.moves(position, state)]
        for step in [*moves, *_waits(state, position, resting)]:
            if not step.state.is_dead:
                heapq.heappush(heap, (time + step.seconds, next(order), False, [*steps, step]))


@lru_cache(maxsize=1 << 12)
def outline(formula: Formula) -> Hashable:
    """The formula without its clocks' readings: which stage the mission is at."""
    if not formula.is_timed:
        return formula
    if formula.op in (Op.AND, Op.OR):
        return formula.op, frozenset(map(outline, formula.args))
    return formula.op, formula.args, formula.bounds.low > 0, formula.window is None


def _is_no_better(state: State, earlier: State) -> bool:
    return entails(state.formula, earlier.formula)


def _moved(state: State, move: Move) -> Step:
    for labels, seconds in move.spells:
        state = _held(state, labels, seconds)
    return Step(move, sum(seconds for _, seconds in move.spells), state)


def _held(state: State, labels: Labels, seconds: float) -> State:
    # The instant at the end starts afresh any clock that runs from the last time in a place.
    return state.after(labels, seconds).after(labels)


def _waits(state: State, position: int, resting: Labels) -> Iterator[Step]:
    """A wait until each window that is running opens, or closes."""
    ends = {seconds for _, seconds in _running(state.after(resting).formula)}
    for seconds in () if state.excused else sorted(ends):  # never linger in a forbidden place
        yield Step(Move(position, ()), seconds + SPARE, _held(state, resting, seconds + SPARE))


def _closing_wait(state: State, position: int, resting: Labels) -> Step:
    """Standing for as long as the mission asks to be in this place."""
    total, stages = 0.0, set()
    while (stage := outline((state := state.after(resting)).formula)) not in stages:
        stages.add(stage)
        ends = [end for part, end in _running(state.formula) if part.args[-1].places & resting]
        if ends:
            total += min(ends) + SPARE
            state = state.after(resting, min(ends) + SPARE)
    return Step(Move(position, ()), total, state)


def _running(formula: Formula) -> Iterator[tuple[Formula, float]]:
    """The windows that waiting would help with, and the seconds until it does."""
    if formula.op in (Op.AND, Op.OR):
        for arg in formula.args:
            yield from _running(arg)
        return
    low, high = formula.bounds
    if low > 0:
        yield formula, low
    elif formula.op is Op.EVENTUALLY and formula.args[0].op is Op.ALWAYS:
        yield from _running(formula.args[0])  # `F G[0:5] a` subsumes a wait that has just begun
    if formula.op in (Op.ALWAYS, Op.RELEASE) and high < math.inf:
        yield formula, high
