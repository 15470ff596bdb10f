"""Rough plans for a mission, best first: the search's side of the planner."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, pairwise

import numpy as np

from rstl_planner_node.final_pose import ending_at_pose
from rstl_planner_node.floor.model import place_behind
from rstl_planner_node.mission import Mission
from rstl_planner_node.rewrites import deepened, goals, is_dwell, standing, untimed, wanted
from rstl_planner_node.search.product import Route
from rstl_planner_node.search.state import Labels
from rstl_planner_node.search.terrain import Terrain
from rstl_planner_node.search.zones import timed_route
from rstl_planner_node.sketch import Sketch
from wayword_core.formula import Formula, Op

_EACH = 3  # routes tried from any one search
# Real seconds for each that the roadmap counts, and about-turns at each goal. Slack comes first.
_PACES = ((1.3, 1.3), (1.05, 1.0), (0.95, 0.5), (0.85, 0.0))


def candidates(mission: Mission) -> Iterator[Sketch]:
    """Yields nothing if there is no route even with the clocks ignored."""
    for formula in _versions(mission):
        loose = _ignoring_clocks(mission, formula)
        if (first := next(loose, None)) is None:
            continue
        searches: list[Iterator[Sketch]] = [chain([first], loose)]
        if formula.is_timed:
            searches.insert(not _has_gates(formula), _minding_clocks(mission, formula))
        yield from map(ending_at_pose, chain(*searches))


def _versions(mission: Mission) -> Iterator[Formula]:
    """With the whole body in every goal; then in as many as possible; then in none."""
    formula = mission.formula
    places = goals(formula)
    if places:
        yield deepened(formula, places)
    if len(places) > 1 and mission.is_possible(untimed(formula)):
        roomy: Labels = frozenset()
        for name in sorted(places):
            if mission.is_possible(untimed(deepened(formula, roomy | {name}))):
                roomy |= {name}
        if roomy and roomy != places:
            yield deepened(formula, roomy)
    yield formula


def _ignoring_clocks(mission: Mission, formula: Formula) -> Iterator[Sketch]:
    """The shortest routes, with a halt wherever a wait may turn out to be needed.

    To be asked for another means that the last failed its check, so its doubtful nodes are closed.
    """
    loose = untimed(formula)
    terrain = mission.terrain(loose)
    waits = (node for node in formula.walk() if is_dwell(node) or node.bounds.low > 0)
    resorts = frozenset().union(*(wanted(node.args[-1]) for node in waits))
    for _ in range(_EACH):
        doubtful: list[int] = []
        for route in islice(mission.routes(terrain, loose), _EACH):
            sketch = Sketch(mission, terrain, loose, route)
            halts = tuple(i for i in route.milestones if _is_worth_a_halt(sketch, i, resorts))
            yield replace(sketch, route=replace(route, halts=halts))
            doubtful += _crossings(terrain, route)
        if formula.is_timed or not doubtful:
            return
        terrain = terrain.closed_at(np.array(doubtful, np.int32))


def _is_worth_a_halt(sketch: Sketch, position: int, resorts: Labels) -> bool:
    """Not if the robot is about to stop anyway: at the end, or in this place as a lap begins."""
    route, reached = sketch.route, sketch.reached(position) & resorts
    if route.loop_from is None:
        return bool(reached) and position < len(route.nodes) - 1
    ahead = route.nodes[position : route.loop_from + 1 if position <= route.loop_from else None]
    return not all(reached <= sketch.terrain.labels(node) for node in ahead)


def _crossings(terrain: Terrain, route: Route) -> Iterator[int]:
    """Nodes entered over two places' borders at once, in an order that the lattice can't see."""
    for before, node in pairwise(route.nodes):
        if len({*map(place_behind, terrain.labels(before) ^ terrain.labels(node))}) > 1:
            yield node


def _minding_clocks(mission: Mission, formula: Formula) -> Iterator[Sketch]:
    robot, targets = mission.floor.world.robot, wanted(formula)
    about_turn = math.pi / robot.max_turn_rate + robot.max_turn_rate / robot.max_turn_acceleration
    about_turn += robot.max_speed / robot.max_acceleration
    state, tried = mission.first_state(standing(formula)), []
    for pace, turns in _PACES:
        terrain = mission.terrain(formula, mission.floor.seconds * mission.floor.cramp * pace)
        turning = terrain.where(lambda labels: bool(labels & targets))
        turning[mission.origin] = True
        route = timed_route(terrain, state, mission.origin, turning, turns * about_turn)
        if route and route.nodes not in tried:
            tried.append(route.nodes)
            yield Sketch(mission, terrain, untimed(formula), route)


def _has_gates(formula: Formula) -> bool:
    """Whether a rule holds only for a time, so that going round may beat waiting for it to end."""
    limited = (node for node in formula.walk() if node.window and not is_dwell(node))
    return any(node.op in (Op.ALWAYS, Op.RELEASE) for node in limited)
