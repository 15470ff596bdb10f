"""Other ways to carry out a mission, for display: another order, or an obstacle's other side."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rstl_planner_node.arrays import Floats, Ints
from rstl_planner_node.final_pose import ending_at_pose
from rstl_planner_node.floor.course import open_kinds
from rstl_planner_node.search.product import Route, at_rest, cheapest
from rstl_planner_node.search.roadmap import BLOCKED
from rstl_planner_node.sketch import Sketch
from wayword_core.trajectory import Trajectory

_DETOUR = 1.75  # times the chosen route's cost, beyond which another is of no interest
_POLISH = 10
_DISTINCT = 0.75  # metres apart, at the same fraction of the way
_SWERVE = 0.05  # metres from the straight line, for a corner to be round something


def other_sketches(sketch: Sketch) -> Iterator[Sketch]:
    if sketch.route.loop_from is None and not sketch.mission.formula.is_timed:
        for other in (_other_order(sketch), _other_side(sketch)):
            if other and other.route.cost <= _DETOUR * sketch.route.cost:
                yield other


def is_distinct(trajectory: Trajectory, others: list[Trajectory]) -> bool:
    own = _outline(trajectory)
    return all(np.hypot(*(own - _outline(other)).T).max() > _DISTINCT for other in others)


def _outline(trajectory: Trajectory) -> Floats:
    along = np.append(0.0, np.hypot(*np.diff(trajectory.points, axis=0).T).cumsum())
    stations = np.linspace(0.0, along[-1], 64)
    return np.column_stack([np.interp(stations, along, axis) for axis in trajectory.points.T])


def _other_order(sketch: Sketch) -> Sketch | None:
    """The cheapest route that makes another choice at the first fork in the automaton."""
    terrain, route = sketch.terrain, sketch.route
    for position in route.milestones:
        before, chosen = route.states[position - 1], route.states[position]
        options = {state for state in terrain.successors(before) if not state.is_dead}
        if not options <= {before, chosen, *route.states[position:]}:
            first, origin = route.states[0], route.nodes[:1]
            other = cheapest(terrain, first, origin, at_rest(terrain), _POLISH, shunned=chosen)
            return ending_at_pose(replace(sketch, route=other, end=None)) if other else None
    return None


def _other_side(sketch: Sketch) -> Sketch | None:
    """With the leg that swerves most sent another way, by a fence across it at that corner."""
    course, route, floor = sketch.course(), sketch.route, sketch.mission.floor
    swerves = [_swerve(leg) for leg in course.legs]
    leg = max(range(len(swerves)), key=lambda i: swerves[i][0])
    distance, corner, outwards = swerves[leg]
    if distance < _SWERVE + floor.lattice.spacing:
        return None
    first, after = course.positions[leg : leg + 2]
    ends = floor.lattice.cells(np.array([corner, corner + outwards]))
    terrain = sketch.terrain.closed_at(_fence(sketch, first, after, ends[0], ends[1] - ends[0]))
    there, state = np.arange(terrain.size) == route.nodes[after], route.states[after]
    way = cheapest(
        terrain,
        route.states[first],
        [route.nodes[first]],
        lambda s: there if s == state else None,
        0,
    )
    if way is None:
        return None
    nodes = route.nodes[:first] + way.nodes + route.nodes[after + 1 :]
    states = route.states[:first] + way.states[:-1] + route.states[after:]
    cost = route.cost + way.cost - np.hypot(*np.diff(course.legs[leg], axis=0).T).sum()
    return replace(sketch, route=Route(nodes, states, cost))


def _swerve(corners: Floats) -> tuple[float, Floats, Floats]:
    """The corner farthest from the line between the ends: its distance, itself, and away."""
    dx, dy = corners[-1] - corners[0]
    normal = np.array([-dy, dx]) / max(math.hypot(dx, dy), 1e-9)
    offsets = (corners - corners[0]) @ normal
    farthest = int(abs(offsets).argmax())
    return abs(offsets[farthest]), corners[farthest], normal * np.sign(offsets[farthest])


def _fence(sketch: Sketch, first: int, after: int, cell: Floats, direction: Floats) -> Ints:
    """The nodes on a line through a cell, each way as far as the floor is open."""
    roadmap = sketch.terrain.roadmap
    is_open = open_kinds(sketch.terrain, sketch.route, first, after)
    steps = np.arange(0.0, math.hypot(*roadmap.node_at.shape), 0.5)[:, None]
    posts = []
    for sign in (1, -1):
        line = np.rint(cell + sign * steps * direction / np.hypot(*direction)).astype(int)
        line = line.clip(0, np.array(roadmap.node_at.shape) - 2)
        rows, columns = line[: is_open[roadmap.grid.kinds[tuple(line.T)]].argmin() + 1].T
        # Two cells thick, or a diagonal step would slip through.
        posts += [roadmap.node_at[rows + i, columns + j] for i, j in ((0, 0), (0, 1), (1, 0))]
    nodes = np.concatenate(posts)
    return np.asarray(nodes[nodes != BLOCKED])
