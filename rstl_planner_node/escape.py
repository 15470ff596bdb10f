"""The way out, for a robot that starts in a forbidden place."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rstl_planner_node.arrays import Flags, Floats
from rstl_planner_node.floor.access import nearest_cell
from rstl_planner_node.floor.course import Spot
from rstl_planner_node.mission import Mission
from rstl_planner_node.objective import ROOMY
from rstl_planner_node.refinement import refined, unrefined
from rstl_planner_node.rewrites import safety, substituted, untimed
from rstl_planner_node.search.product import distinct_routes
from rstl_planner_node.search.state import Labels, State
from rstl_planner_node.sketch import Sketch
from wayword_core.formula import FALSE, TRUE, Formula, Op, all_of, always, eventually, place
from wayword_core.geometry import Pose

_AS_SHORT = 0.4  # metres; the roadmap can't tell ways apart by less


def ways_out(mission: Mission, excused: Labels) -> Iterator[tuple[Floats, Mission]]:
    """Points that lead out, and the mission that remains there: the shortest to each side.

    Only prohibitions shape a way out. It is never made longer to suit the mission's goals.
    """
    formula = mission.formula
    # A timed prohibition is taken to last for as long as the way out does.
    rules = all_of(always(~place(name)) for name in sorted(excused))
    lasting = safety(untimed(formula)) & rules
    terrain = mission.terrain(lasting, mission.floor.metres)
    state = State(lasting, excused=excused).after(mission.labels(mission.start.pose, lasting))

    def is_out(state: State) -> Flags | None:
        return None if state.excused else np.ones(terrain.size, np.bool_)

    aim = safety(_let_off(untimed(formula), excused)) & eventually(rules)
    shortest = math.inf
    for route in distinct_routes(terrain, state, mission.origin, is_out):
        if route.cost > (shortest := min(shortest, route.cost)) + _AS_SHORT:
            return
        sketch = Sketch(replace(mission, formula=aim), terrain, aim, route)
        for path in (refined(sketch, ROOMY), unrefined(sketch)):
            if remainder := _remainder(mission, excused, path.points):
                yield path.points, remainder
                break


def _let_off(formula: Formula, excused: Labels) -> Formula:
    def replacement(literal: Formula) -> Formula:
        if literal.places <= excused:
            return TRUE if literal.op is Op.NOT else FALSE
        return literal

    return substituted(formula, replacement)


def _remainder(mission: Mission, excused: Labels, points: Floats) -> Mission | None:
    floor, state = mission.floor, State(mission.formula, excused=excused)
    passed = floor.labels_along(points, mission.formula.places)
    passed[0] = mission.labels(mission.start.pose, mission.formula)
    seconds = np.hypot(*np.diff(points, axis=0, append=points[-1:]).T) / floor.world.robot.max_speed
    for labels, spell in zip(passed, seconds.tolist(), strict=True):
        state = state.after(labels, spell)
    pose = Pose(*points[-1].tolist())
    cell = nearest_cell(floor, pose, passed[-1], mission.formula.places)
    if state.excused or cell is None:
        return None
    formula = mission.formula if state.is_dead and mission.formula.is_timed else state.formula
    return replace(mission, formula=formula, start=Spot(pose, cell))
