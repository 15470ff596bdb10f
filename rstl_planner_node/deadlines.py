"""Proof that a deadline can't be met, from the shortest route to what is due by then."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from rstl_planner_node.floor.course import Spot
from rstl_planner_node.mission import Mission
from rstl_planner_node.objective import CLOSE
from rstl_planner_node.reasons import why_impossible
from rstl_planner_node.refinement import refined
from rstl_planner_node.rewrites import safety, untimed
from rstl_planner_node.search.guide import owed_goals
from rstl_planner_node.search.product import Route, at_rest, cheapest
from rstl_planner_node.search.state import State
from rstl_planner_node.search.terrain import Terrain
from rstl_planner_node.sketch import Sketch
from wayword_core.formula import TRUE, Formula, Op, Window, all_of, eventually, holds_at_rest
from wayword_core.formula.normal import rebuilt
from wayword_core.geometry import Pose

_DEADLINES = (Op.EVENTUALLY, Op.UNTIL)
_SLACK = 0.94  # the roadmap's eight directions may favour a way round that is this much longer
_MARGINS = 0.08  # metres that a refined path spends on going into a goal and out again
_MAX_HORIZONS = 8


def missed_deadline(mission: Mission) -> str:
    """Why some deadline is out of reach; empty if none can be shown to be."""
    formula = mission.formula
    for horizon in _horizons(formula):
        due = _due(formula, horizon)
        terrain = mission.terrain(due, mission.floor.seconds)
        if not (route := next(mission.routes(terrain, due), None)):
            return f"within {horizon:g} s, {why_impossible(mission, due)}"
        if reason := _too_slow(mission, terrain, due, route, mission.start, horizon):
            return reason
    legs = [*_later_legs(formula), *_triggered_legs(formula)]
    return next(filter(None, (_slow_leg(mission, leg) for leg in legs)), "")


def _slow_leg(mission: Mission, leg: Formula) -> str:
    """For a deadline that runs from a goal: the robot may start anywhere in that goal."""
    for horizon in _horizons(leg):
        due = _due(leg, horizon)
        terrain = mission.terrain(due, mission.floor.seconds)
        there = all_of(part for part in due.operands_of(Op.AND) if not part.is_temporal)
        origins = np.flatnonzero(terrain.where(partial(holds_at_rest, there)))
        if route := cheapest(terrain, State(due), origins.tolist(), at_rest(terrain)):
            cell = terrain.roadmap.cells[route.nodes[0]]
            start = Spot(Pose(*mission.floor.lattice.points(cell).tolist()), cell)
            if reason := _too_slow(mission, terrain, due, route, start, horizon):
                return f"from the goal before it, {reason}"
    return ""


def _too_slow(
    mission: Mission, terrain: Terrain, due: Formula, route: Route, start: Spot, horizon: float
) -> str:
    floor = mission.floor
    metres = (
        np.hypot(*np.diff(floor.roadmap.cells[route.nodes], axis=0).T).sum() * floor.lattice.spacing
    )
    if not metres:
        return ""
    path = refined(Sketch(replace(mission, formula=due, start=start), terrain, due, route), CLOSE)
    leeway = _MARGINS * len(route.milestones)
    if start is not mission.start:
        leeway += floor.roadmap.block * floor.lattice.spacing
    shortest = _SLACK * np.hypot(*np.diff(path.points, axis=0).T).sum() - leeway
    seconds = math.floor(10 * shortest * route.cost / metres) / 10
    if seconds <= horizon:
        return ""
    rounded = math.floor(seconds) if math.floor(seconds) > horizon else seconds
    return f"that takes at least {rounded:g} s, and the limit is {horizon:g} s"


def _horizons(formula: Formula) -> list[float]:
    """The times from now by which something must be done."""
    return sorted(set(_ends(formula)))[:_MAX_HORIZONS]


def _ends(formula: Formula) -> Iterator[float]:
    if formula.op in (Op.AND, Op.OR):
        for arg in formula.args:
            yield from _ends(arg)
    elif formula.op is Op.ALWAYS:
        yield from _ends(_at_opening(formula))
    elif formula.op in _DEADLINES and (high := formula.bounds.high) < math.inf:
        yield high
        yield from (high + later for later in _ends(formula.args[-1]))


def _due(formula: Formula, horizon: float, is_now: bool = True) -> Formula:
    """An untimed formula that any satisfying path, halted after `horizon` seconds, satisfies."""
    op, (low, high) = formula.op, formula.bounds
    if not formula.is_temporal:
        return formula
    if op in (Op.AND, Op.OR):
        return rebuilt(op, [_due(arg, horizon, is_now) for arg in formula.args], formula)
    if op in _DEADLINES and high <= horizon:
        kept = [safety(untimed(arg)) for arg in formula.args[:-1]]
        return rebuilt(op, [*kept, _due(formula.args[-1], horizon - high, False)], TRUE)
    if op is Op.ALWAYS and (low > 0 or formula.args[0].is_temporal):
        return _due(_at_opening(formula), horizon, is_now)
    if op is Op.ALWAYS and high >= (horizon if is_now else math.inf):
        return rebuilt(op, [formula.args[0]], TRUE)
    return safety(untimed(formula))


def _at_opening(invariant: Formula) -> Formula:
    """What `G[a:b] p` asks for as its window opens."""
    low = invariant.bounds.low
    return eventually(invariant.args[0], Window(0.0, low)) if low else invariant.args[0]


def _triggered_legs(formula: Formula) -> Iterator[Formula]:
    """What a standing rule with a deadline asks for at each goal that can't be avoided."""
    for part in formula.operands_of(Op.AND):
        if part.op is Op.ALWAYS and part.window is None and part.is_timed:
            yield from (
                goal & part.args[0] for goal in sorted(owed_goals(untimed(formula)), key=str)
            )


def _later_legs(formula: Formula) -> Iterator[Formula]:
    """What must hold on reaching each goal that can't be avoided."""
    if formula.op is Op.AND:
        for arg in formula.args:
            yield from _later_legs(arg)
    elif formula.op in (*_DEADLINES, Op.ALWAYS):
        goal = formula.args[-1]
        if goal.is_timed and goal.op is Op.AND:
            yield goal
        yield from _later_legs(goal)
