"""Why no route exists, in the user's words."""

from collections.abc import Iterable
from functools import partial
from itertools import combinations

import shapely

from rstl_planner_node.mission import Mission
from rstl_planner_node.rewrites import goals, literals, substituted, wanted
from rstl_planner_node.search.patrol import debt, may_need_a_lap
from rstl_planner_node.search.state import State
from wayword_core.errors import TimedOut
from wayword_core.formula import (
    TRUE,
    Formula,
    Op,
    all_of,
    always,
    any_of,
    eventually,
    place,
    read_back,
    the,
    touched_place,
    touching,
    with_clearance,
)

_FEW = 6  # places, among which every combination of labels can be tried


def why_impossible(mission: Mission, formula: Formula) -> str:
    """For an untimed formula that is known to have no route."""
    try:
        return _why_core_fails(mission, _core(mission, formula))
    except TimedOut:
        return f"no route does all of this: {_said(mission, formula)}"


def _why_core_fails(mission: Mission, core: Formula) -> str:
    places = {touched_place(name) for name in core.places}
    if len(places) <= _FEW and _is_contradiction(core, sorted(places)):
        return f"that is a contradiction: {_said(mission, core)}"
    targets = goals(core)
    avoided = {name for name, is_wanted in map(_sense, literals(core)) if not is_wanted}
    kept = wanted(core) - targets
    if mission.first_state(core).is_dead and kept and not avoided:
        return f"I am not in {_listed(mission, kept)}, so I can't stay there"
    if len(targets) == 1 and not (avoided and kept) and targets.isdisjoint(avoided):
        (goal,) = targets
        if _is_cut_off(mission, goal, avoided, kept):
            return _why_unreachable(mission, goal, avoided, kept)
    if len(targets) == 2 and not avoided and not kept:
        one, other = (mission.floor.world.places[name] for name in sorted(targets))
        if one.area.disjoint(other.area) and mission.is_possible(
            all_of(eventually(place(name)) for name in sorted(targets))
        ):
            apart = f"{the(one.name)} and {the(other.name)} don't overlap"
            return f"{apart}, so no route does all of this: {_said(mission, core)}"
    return f"no route does all of this: {_said(mission, core)}"


def _is_cut_off(mission: Mission, goal: str, avoided: set[str], kept: frozenset[str]) -> bool:
    """The plain claim is tested before it is made, since the formula may be subtler."""
    rules = all_of(~place(name) for name in sorted(avoided))
    if kept:
        rules &= any_of(map(place, sorted(kept)))
    return not mission.is_possible(with_clearance(eventually(place(goal)) & always(rules)))


def _core(mission: Mission, formula: Formula) -> Formula:
    """With every literal forgiven that plays no part in the impossibility."""
    culprits = dict.fromkeys(map(_sense, literals(formula)))
    for culprit in sorted(culprits, key=lambda sense: sense[1]):
        weaker = substituted(formula, partial(_forgiven, culprit))
        if not mission.is_possible(weaker):
            formula = weaker
    return formula


def _forgiven(sense: tuple[str, bool], literal: Formula) -> Formula:
    return TRUE if _sense(literal) == sense else literal


def _sense(literal: Formula) -> tuple[str, bool]:
    (name,) = literal.places
    return touched_place(name), literal.op is Op.PLACE


def _is_contradiction(formula: Formula, places: list[str]) -> bool:
    """Whether it fails even if the robot could be in any of the places at any time."""
    choices = (choice for size in range(len(places) + 1) for choice in combinations(places, size))
    letters = [frozenset([*choice, *map(touching, choice)]) for choice in choices]
    endless = may_need_a_lap(formula)
    states = [State(formula, debt(formula) if endless else TRUE)]
    for state in states:
        if state.debt == TRUE and (endless or any(map(state.may_rest, letters))):
            return False
        states += {after for after in map(state.after, letters) if not after.is_dead} - {*states}
    return True


def _why_unreachable(mission: Mission, goal: str, avoided: set[str], kept: frozenset[str]) -> str:
    world, target = mission.floor.world, _listed(mission, [goal])
    if kept:
        stay = _listed(mission, kept)
        return f"{target} can't be reached without leaving {stay}, which you told me to stay in"
    if not avoided:
        allowed = " and keeps out of the keep-out zones" if world.keepout else ""
        return f"there is no way to {target} that is wide enough for the robot{allowed}"
    barred = shapely.union_all([world.places[name].area for name in avoided])
    way = "lies inside" if barred.covers(world.places[goal].area) else "can only be reached through"
    return f"{target} {way} {_listed(mission, avoided)}, which you told me to avoid"


def _listed(mission: Mission, places: Iterable[str]) -> str:
    return " or ".join(the(mission.floor.world.names[name]) for name in sorted(places))


def _said(mission: Mission, formula: Formula) -> str:
    def bare(literal: Formula) -> Formula:
        return literal if literal.places <= mission.floor.world.places.keys() else TRUE

    return read_back(substituted(formula, bare), mission.floor.world.names)
