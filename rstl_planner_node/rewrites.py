"""Stronger and weaker versions of a formula in normal form, for the search and the optimiser."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache

from rstl_planner_node.floor.model import deep, place_behind
from rstl_planner_node.search.state import Labels
from rstl_planner_node.search.timed import RESTING, SPARE
from wayword_core.formula import (
    FALSE,
    TRUE,
    Formula,
    Op,
    Window,
    all_of,
    always,
    eventually,
    holds_at_rest,
    place,
    until,
)
from wayword_core.formula.normal import rebuilt

_SLACK = 0.9
_RELEASES = (Op.RELEASE, Op.STRONG_RELEASE)


def literals(formula: Formula) -> Iterator[Formula]:
    """Each `p` and `!p`, left to right."""
    if formula.op in (Op.PLACE, Op.NOT):
        yield formula
    else:
        for arg in formula.args:
            yield from literals(arg)


@lru_cache(maxsize=1 << 10)
def wanted(formula: Formula) -> Labels:
    """The propositions that appear without a negation."""
    return frozenset(literal.name for literal in literals(formula) if literal.op is Op.PLACE)


def substituted(formula: Formula, replace: Callable[[Formula], Formula]) -> Formula:
    """With each literal replaced, and what that makes trivial removed."""
    if formula.op in (Op.PLACE, Op.NOT):
        return replace(formula)
    args = [substituted(arg, replace) for arg in formula.args]
    if formula.op in (Op.EVENTUALLY, Op.ALWAYS) and args[0] in (TRUE, FALSE):
        return args[0]
    if formula.op is Op.EVENTUALLY is args[0].op and not (formula.window or args[0].window):
        return args[0]
    if formula.op in (Op.UNTIL, Op.WEAK_UNTIL) and args[1] == TRUE and not formula.bounds.low:
        return TRUE
    if formula.op in (Op.UNTIL, Op.WEAK_UNTIL) and args[0] == TRUE:
        return eventually(args[1], formula.window) if formula.op is Op.UNTIL else TRUE
    return rebuilt(formula.op, args, formula)


def deepened(
    formula: Formula, places: Labels, is_goal: bool = False, eased: bool = False
) -> Formula:
    """A strengthening in which a visit to one of the places brings the whole body in.

    Where the robot must stay in one place until it is in the next, it is `eased` over the border.
    """
    op = formula.op
    if op is Op.PLACE and is_goal and formula.name in places:
        inside = place(deep(formula.name))
        return until(formula, inside) if eased else inside
    if not formula.args or op is Op.NOT:
        return formula
    if op in (Op.AND, Op.OR, Op.ALWAYS, Op.EVENTUALLY):
        is_goal, eased = is_goal or op is Op.EVENTUALLY, eased and op in (Op.AND, Op.OR)
        return rebuilt(op, [deepened(arg, places, is_goal, eased) for arg in formula.args], formula)
    kept, goal = formula.args[::-1] if op in _RELEASES else formula.args
    args = [deepened(kept, places), deepened(goal, places, True, bool(wanted(kept)))]
    return rebuilt(op, args[::-1] if op in _RELEASES else args, formula)


@lru_cache(maxsize=1 << 10)
def goals(formula: Formula) -> Labels:
    """The places that the formula may send the robot to."""
    visited = deepened(formula, formula.places).places
    return frozenset(name for name in formula.places if deep(name) in visited)


def untimed(formula: Formula) -> Formula:
    """A weakening without windows."""
    if not formula.is_timed:
        return formula
    args = [untimed(arg) for arg in formula.args]
    if formula.window is None or formula.op in (Op.EVENTUALLY, Op.UNTIL):
        return rebuilt(formula.op, args, TRUE)
    if formula.window.low == 0:
        return args[-1]
    if formula.op is Op.RELEASE:
        return TRUE
    return eventually(always(args[0]) if formula.window.high == math.inf else args[0])


def with_slack(formula: Formula) -> Formula:
    """A strengthening whose deadlines come early enough to forgive a slightly slow robot."""
    if not formula.is_timed:
        return formula
    args, window = tuple(map(with_slack, formula.args)), formula.window
    if window and formula.op in (Op.EVENTUALLY, Op.UNTIL):
        window = Window(window.low, max(_SLACK * window.high - 1, (window.low + window.high) / 2))
    return Formula(formula.op, args, window=window)


def is_dwell(formula: Formula) -> bool:
    """Whether it asks the robot to be somewhere for a while, as `G[0:10] a` does."""
    if formula.op is not Op.ALWAYS or formula.bounds.high == math.inf:
        return False
    operand = formula.args[0]
    return not operand.is_temporal and not holds_at_rest(operand, frozenset())


def standing(formula: Formula, is_goal: bool = False) -> Formula:
    """A strengthening: the robot stands still where it is sent to wait, and rules run over."""
    if is_goal and is_dwell(formula) and formula.bounds.low == 0:
        return always(formula.args[0] & place(RESTING), formula.window)
    if not formula.is_timed:
        return formula
    is_goal = is_goal or formula.op in (Op.EVENTUALLY, Op.UNTIL)
    args, window = tuple(standing(arg, is_goal) for arg in formula.args), formula.window
    if window and formula.op is Op.ALWAYS:
        window = Window(window.low, window.high + SPARE)
    return Formula(formula.op, args, window=window)


def without_errands(formula: Formula) -> Formula:
    """A weakening without the plain visits to places that nothing else in it mentions."""
    parts = formula.operands_of(Op.AND)
    mentions = Counter(name for part in parts for name in {*map(place_behind, part.places)})
    return all_of(
        part
        for part in parts
        if part.op is not Op.EVENTUALLY
        or part.args[0].is_temporal
        or any(mentions[place_behind(name)] > 1 for name in part.places)
    )


def safety(formula: Formula) -> Formula:
    """A weakening of an untimed formula that keeps its prohibitions and forgives its promises."""
    if formula.op is Op.EVENTUALLY:
        return TRUE
    if not formula.is_temporal:
        return formula
    weak = {Op.UNTIL: Op.WEAK_UNTIL, Op.STRONG_RELEASE: Op.RELEASE}.get(formula.op, formula.op)
    return rebuilt(weak, [safety(arg) for arg in formula.args], formula)
