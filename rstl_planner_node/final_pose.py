"""A route carried on to the pose of its last goal."""

import math
from dataclasses import replace

import numpy as np

from rstl_planner_node.floor.access import nearest_cell
from rstl_planner_node.floor.course import Spot
from rstl_planner_node.floor.model import place_behind
from rstl_planner_node.rewrites import goals, untimed, wanted
from rstl_planner_node.search.product import Route, cheapest
from rstl_planner_node.search.state import State
from rstl_planner_node.sketch import Sketch
from wayword_core.formula import HERE, the
from wayword_core.geometry import Pose

_ROOM = 0.005  # metres; a pose nearer than this to an obstacle is moved clear of it


def ending_at_pose(sketch: Sketch) -> Sketch:
    """Unchanged if there is no such pose. One that is out of reach gets a note."""
    if sketch.route.loop_from is not None or (posed := _posed_goal(sketch)) is None:
        return sketch
    name, pose = posed
    note = f"I can't get to the exact pose for {the(sketch.mission.floor.world.names[name])}."
    if (end := _spot(sketch, pose)) is None or (onwards := _on_to(sketch, end)) is None:
        return replace(sketch, note=note)
    note = "" if end.pose == pose or name == HERE else note
    return replace(sketch, route=sketch.route.then(onwards), end=end, note=note)


def _posed_goal(sketch: Sketch) -> tuple[str, Pose] | None:
    """The smallest of the last goals whose pose is also in the others."""
    route, world = sketch.route, sketch.mission.floor.world
    stage = route.states[route.milestones[-1] - 1].formula if route.milestones else sketch.formula
    held = wanted(stage) & sketch.terrain.labels(route.nodes[-1])
    last = {*map(place_behind, held)} & goals(sketch.mission.formula)
    for name in sorted(last, key=lambda name: (world.places[name].area.area, name)):
        pose = world.places[name].pose
        if pose and world.labels_at(pose.x, pose.y, last) >= last - {name}:
            return name, pose
    return None


def _spot(sketch: Sketch, pose: Pose) -> Spot | None:
    floor = sketch.mission.floor
    labels = floor.labels_at(pose, sketch.formula.places)
    if (cell := nearest_cell(floor, pose, labels, sketch.formula.places)) is None:
        return None
    grids = filter(None, (floor.world.map, floor.world.keepout))
    room = min((grid.clearance(pose.x, pose.y) for grid in grids), default=math.inf)
    if room < floor.world.robot.radius + _ROOM:
        x, y = floor.lattice.points(cell).tolist()
        pose = Pose(x, y, pose.yaw)
    return Spot(pose, cell)


def _on_to(sketch: Sketch, end: Spot) -> Route | None:
    terrain, route = sketch.terrain, sketch.route
    labels = sketch.mission.labels(end.pose, sketch.formula)
    there = np.arange(terrain.size) == terrain.roadmap.node_at.item(*end.cell)
    state = State(untimed(route.states[-1].formula))
    return cheapest(
        terrain, state, route.nodes[-1:], lambda state: there if state.may_rest(labels) else None
    )
