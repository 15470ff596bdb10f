"""Rough plans for a mission, best first: the search's side of the planner."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np

from rstl_planner_node.floor.access import nearest_cell
from rstl_planner_node.floor.course import Course, Spot, lay_out
from rstl_planner_node.floor.model import place_behind
from rstl_planner_node.mission import Mission
from rstl_planner_node.rewrites import deepened, goals, is_dwell, standing, untimed, wanted
from rstl_planner_node.search.product import Route, cheapest
from rstl_planner_node.search.state import Labels, State
from rstl_planner_node.search.terrain import Terrain
from rstl_planner_node.search.zones import timed_route
from wayword_core.formula import Formula, Op, the

_EACH = 3  # routes tried from any one search
# Real seconds for each that the roadmap counts, and about-turns at each goal. Slack comes first.
_PACES = ((1.3, 1.3), (1.05, 1.0), (0.95, 0.5), (0.85, 0.0))


@dataclass(frozen=True, eq=False)
class Sketch:
    """A route, and the untimed formula that it satisfies and that refinement must keep."""

    mission: Mission
    terrain: Terrain
    formula: Formula
    route: Route
    end: Spot | None = None
    note: str = ""

    def reached(self, position: int) -> Labels:
        """The wanted labels that begin to hold at a position on the route."""
        before, now = map(self.terrain.labels, self.route.nodes[position - 1 : position + 1])
        return (now - before) & wanted(self.formula)

    def course(self, taut: bool = True) -> Course:
        start = self.mission.start
        return lay_out(self.mission.floor, self.terrain, self.route, start, self.end, taut)


def sketches(mission: Mission) -> Iterator[Sketch]:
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
    """The shortest routes, with a halt wherever a wait may turn out to be needed."""
    loose = untimed(formula)
    terrain = mission.terrain(loose)
    waits = (node for node in formula.walk() if is_dwell(node) or node.bounds.low > 0)
    resorts = frozenset().union(*(wanted(node.args[-1]) for node in waits))
    for route in islice(mission.routes(terrain, loose), _EACH):
        stations = [i for i in route.milestones if i < len(route.nodes) - 1]
        sketch = Sketch(mission, terrain, loose, route)
        halts = tuple(i for i in stations if sketch.reached(i) & resorts)
        yield replace(sketch, route=replace(route, halts=halts))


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


def ending_at_pose(sketch: Sketch) -> Sketch:
    """Carried on to the pose of its last goal, if that has one."""
    mission, terrain, route = sketch.mission, sketch.terrain, sketch.route
    world = mission.floor.world
    if route.loop_from is not None:
        return sketch
    last_stage = (
        route.states[route.milestones[-1] - 1].formula if route.milestones else sketch.formula
    )
    reached = {*map(place_behind, wanted(last_stage) & terrain.labels(route.nodes[-1]))}
    reached &= goals(mission.formula)
    posed = [world.places[name] for name in sorted(reached) if world.places[name].pose]
    for place in sorted(posed, key=lambda place: place.area.area):
        pose = place.pose
        if pose is None or not world.labels_at(pose.x, pose.y, reached) >= reached - {
            place.proposition
        }:
            continue
        labels = mission.labels(pose, sketch.formula)
        cell = nearest_cell(mission.floor, pose, labels, sketch.formula.places)
        if cell is not None and (onwards := _on_to(sketch, Spot(pose, cell), labels)):
            return replace(sketch, route=route.then(onwards), end=Spot(pose, cell))
        return replace(sketch, note=f"I can't get to the exact pose given for {the(place.name)}.")
    return sketch


def _on_to(sketch: Sketch, end: Spot, labels: Labels) -> Route | None:
    terrain, route = sketch.terrain, sketch.route
    there = np.arange(terrain.size) == terrain.roadmap.node_at.item(*end.cell)
    state = State(untimed(route.states[-1].formula))
    return cheapest(
        terrain, state, route.nodes[-1:], lambda state: there if state.may_rest(labels) else None
    )
