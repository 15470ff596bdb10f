"""What a formula's shape says about the command behind it."""

import math
from collections import defaultdict
from functools import lru_cache

from wayword_core.formula.normal import normal_form
from wayword_core.formula.progression import holds_at_rest
from wayword_core.formula.tree import Formula, Op, any_of

_KEPT_UP = (Op.ALWAYS, Op.WEAK_UNTIL, Op.RELEASE)
_MOST_ALIKE = 6


def is_standing_rule(formula: Formula) -> bool:
    """Whether it only binds the robot, and sets no unconditional goal."""
    parts = normal_form(formula).operands_of(Op.AND)
    return all(part.op in _KEPT_UP and not _sets_a_goal(part) for part in parts)


def without_retries(remaining: Formula) -> Formula:
    """What remains of a formula, less the alternatives that start a finished step again.

    After `a`, `F(a & F[0:30] b)` leaves `F[0:30] b | F(a & F[0:30] b)`. This keeps the first.
    """
    options = remaining.operands_of(Op.OR)
    return any_of(
        option for option in options if not any(_repeats(option, other) for other in options)
    )


def thinned(remaining: Formula) -> Formula:
    """What remains, with only a few, evenly spread, of the alternatives that differ just in time.

    `F(G[0:10] a & F[0:60] b)` opens a new one at every moment spent in `a`. Dropping some can only
    make the formula harder to satisfy.
    """
    if len(remaining.operands_of(Op.OR)) <= _MOST_ALIKE:
        return remaining
    groups: dict[frozenset[Formula], list[Formula]] = defaultdict(list)
    for option in sorted(remaining.args, key=_seconds_left):
        groups[frozenset(map(_untimed, option.operands_of(Op.AND)))].append(option)
    for alike in groups.values():
        while len(alike) > _MOST_ALIKE:
            times = [*map(_seconds_left, alike)]
            del alike[min(range(1, len(alike) - 1), key=lambda i: times[i + 1] - times[i - 1])]
    return any_of(option for alike in groups.values() for option in alike)


def _seconds_left(option: Formula) -> float:
    bounds = (bound for part in option.operands_of(Op.AND) for bound in part.bounds)
    return sum(filter(math.isfinite, bounds))


def _sets_a_goal(formula: Formula) -> bool:
    if formula.op is Op.OR:
        return all(map(_sets_a_goal, formula.args))
    if formula.op is Op.ALWAYS and formula.window and not holds_at_rest(formula, frozenset()):
        return True  # a wait, rather than a prohibition for a time
    if formula.op in (Op.AND, Op.ALWAYS):
        return any(map(_sets_a_goal, formula.args))
    return formula.op in (Op.EVENTUALLY, Op.UNTIL, Op.STRONG_RELEASE)


def _repeats(option: Formula, attempt: Formula) -> bool:
    return _holds_all_of(option, attempt) and not _holds_all_of(attempt, option)


def _holds_all_of(outer: Formula, inner: Formula) -> bool:
    return set(_untimed(inner).operands_of(Op.AND)) <= set(_untimed(outer).walk())


@lru_cache(maxsize=1 << 12)
def _untimed(formula: Formula) -> Formula:
    if not formula.is_timed:
        return formula
    return Formula(formula.op, tuple(map(_untimed, formula.args)))
