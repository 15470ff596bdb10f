"""A route's nodes turned into straight lines across the floor."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rstl_planner_node.arrays import Flags, Floats, Ints
from rstl_planner_node.compiled import inline, kernel
from rstl_planner_node.floor.model import TIGHT, Floor
from rstl_planner_node.search.product import Route
from rstl_planner_node.search.state import Labels
from rstl_planner_node.search.terrain import PASS, Terrain
from wayword_core.geometry import Pose


@dataclass(frozen=True)
class Spot:
    """A pose, and the cell at which it joins the lattice."""

    pose: Pose
    cell: Ints


@dataclass(frozen=True, eq=False)
class Course:
    """A leg of corners (N, 2) between each two of the route's `positions`.

    Those are its ends, its milestones and its halts. `end` is a pose to finish at, if any.
    """

    route: Route
    positions: list[int]
    legs: list[Floats]
    end: Pose | None


def lay_out(
    floor: Floor,
    terrain: Terrain,
    route: Route,
    start: Spot,
    end: Spot | None = None,
    taut: bool = True,
    shunned: Labels = frozenset(),
) -> Course:
    """The route as a course: pulled `taut`, or else along the lattice, where it is safe.

    No short cut crosses a tight spot, or a place that is `shunned`.
    """
    last = max(len(route.nodes) - 1, 1)
    joints = [] if route.loop_from is None else [route.loop_from]
    positions = sorted({0, last, *route.milestones, *route.halts, *joints})
    final = end.cell if end else floor.roadmap.cells[route.nodes[-1]]
    if not end and len(route.nodes) == 1:
        return Course(route, positions, [np.array([start.pose[:2]] * 2, np.float64)], None)
    cells, entries = floor.roadmap.trace(np.array(route.nodes, np.int32), start.cell, final)
    cuts = np.append(entries[:last], len(cells) - 1)
    for position in [*route.halts, *joints]:
        if 0 < position < last:  # a stop is made at the node's centre, not as it is entered
            centre = floor.roadmap.cells[route.nodes[position]]
            cuts[position] += (cells[cuts[position] :] == centre).all(axis=1).argmax()
    legs = []
    for first, after in pairwise(positions):
        path = cells[cuts[first] : cuts[after] + 1]
        kinds = open_kinds(terrain, route, first, after, shunned | {TIGHT}) & taut
        legs.append(floor.lattice.points(path[_corners(floor.roadmap.grid.kinds, kinds, path)]))
    legs[0] = np.vstack([start.pose[:2], legs[0]])
    if end:
        legs[-1] = np.vstack([legs[-1], end.pose[:2]])
    return Course(route, positions, legs, end.pose if end else None)


def open_kinds(
    terrain: Terrain, route: Route, first: int, after: int, shunned: Labels = frozenset()
) -> Flags:
    """The kinds of cell that a short cut may cross on a leg; the last entry is for BLOCKED."""
    state = route.states[first]
    if state.formula.is_timed:
        letters = np.zeros(len(terrain.letters), np.bool_)
        letters[terrain.letter_of[route.nodes[first:after]]] = True
    else:
        letters = terrain.roles(state) == PASS
    roomy = [labels.isdisjoint(shunned) for labels in terrain.roadmap.grid.labels]
    return np.append(letters[terrain.letter_of_kind] & roomy, False)


@kernel
def _corners(kinds: Ints, is_open: Flags, path: Ints) -> Ints:
    """Indices of the path's cells between which it can go straight."""
    corners, count, here, last = np.zeros(len(path), np.int32), 1, 0, len(path) - 1
    while here < last:
        seen, stride = here + 1, 1
        while seen < last and _is_in_line(path, seen):
            seen += 1
        while stride and seen < last:
            farther = min(seen + stride, last)
            if _sees(kinds, is_open, path, here, farther):
                seen, stride = farther, 2 * stride
            else:
                stride //= 2
        corners[count], here = seen, seen
        count += 1
    return corners[:count]


@inline
def _is_in_line(path: Ints, i: int) -> bool:
    rows_agree = path[i + 1, 0] - path[i, 0] == path[i, 0] - path[i - 1, 0]
    return bool(rows_agree and path[i + 1, 1] - path[i, 1] == path[i, 1] - path[i - 1, 1])


@inline
def _sees(kinds: Ints, is_open: Flags, path: Ints, here: int, there: int) -> bool:
    rows, columns = path[there, 0] - path[here, 0], path[there, 1] - path[here, 1]
    steps = max(abs(rows), abs(columns))
    clear = steps > 1
    for step in range(1, steps):
        row = int(path[here, 0] + rows * step / steps + 0.5)
        if not is_open[kinds[row, int(path[here, 1] + columns * step / steps + 0.5)]]:
            clear = False
            break
    return bool(clear)
