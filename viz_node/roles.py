"""What part each place plays in the command."""

from collections.abc import Iterator
from enum import Enum

from wayword_core.formula import (
    Formula,
    Op,
    normal_form,
    touched_place,
    with_clearance,
    without_retries,
)
from wayword_core.state import State


class Role(Enum):
    NEXT = "next"
    LATER = "later"
    DONE = "done"
    FORBIDDEN = "forbidden"
    OTHER = "other"


def roles_of(state: State, visited: frozenset[str]) -> dict[str, Role]:
    """By proposition, for every place that the mission or a rule gives a part."""
    mission = normal_form(without_retries(state.remaining))
    pending = mission & normal_form(state.rules_formula)
    roles = dict.fromkeys(visited.intersection(_wanted(normal_form(state.formula))), Role.DONE)
    whole_command = mission if mission.is_temporal else state.formula
    for proposition in with_clearance(whole_command & state.rules_formula).places:
        if proposition != touched_place(proposition):
            roles.setdefault(touched_place(proposition), Role.FORBIDDEN)
    roles |= dict.fromkeys(_wanted(mission), Role.LATER)
    roles |= dict.fromkeys(_next_goals(pending), Role.NEXT)
    return roles | dict.fromkeys(_forbidden_now(pending), Role.FORBIDDEN)


def _wanted(formula: Formula) -> Iterator[str]:
    if formula.op is Op.PLACE:
        yield formula.name
    elif formula.op is not Op.NOT:
        for arg in formula.args:
            yield from _wanted(arg)


def _next_goals(formula: Formula) -> Iterator[str]:
    if formula.op in (Op.AND, Op.OR):
        for arg in formula.args:
            yield from _next_goals(arg)
    elif formula.op in (Op.EVENTUALLY, Op.UNTIL):
        for part in formula.args[-1].operands_of(Op.AND):
            spot = part.args[0] if part.op is Op.ALWAYS else part
            if not spot.is_temporal:
                yield from _wanted(spot)


def _forbidden_now(formula: Formula) -> Iterator[str]:
    for part in formula.operands_of(Op.AND):
        if part.op is Op.NOT:
            yield part.args[0].name
        elif part.op in (Op.ALWAYS, Op.UNTIL, Op.WEAK_UNTIL) and part.bounds.low == 0:
            yield from _forbidden_now(part.args[0])
