"""Where an arbitrary pose joins the lattice."""

import numpy as np

from rstl_planner_node.arrays import Ints
from rstl_planner_node.floor.model import TIGHT_MARGIN, Floor
from rstl_planner_node.rstl.fields import OBSTACLES, depths
from rstl_planner_node.search.roadmap import BLOCKED
from rstl_planner_node.search.state import Labels
from wayword_core.geometry import Pose

_TRIES = 64
_ROUNDING = 5e-7  # metres


def nearest_cell(floor: Floor, pose: Pose, labels: Labels, propositions: Labels) -> Ints | None:
    """A near cell to which the body can go straight, with the same `labels` if there is one."""
    lattice, grid = floor.lattice, floor.roadmap.grid
    point, radius = np.array(pose[:2], np.float64), floor.world.robot.radius
    room = -float(depths(OBSTACLES, point[None], lattice.raster)[0]) - radius
    reach = 2 * lattice.spacing + (radius if room < TIGHT_MARGIN + lattice.spacing else 0.0)
    rows, columns = lattice.window((*pose[:2], *pose[:2]), reach)
    cells = np.argwhere(grid.kinds[rows, columns] != BLOCKED) + np.array(
        [rows.start, columns.start]
    )
    kinds = grid.kinds[cells[:, 0], cells[:, 1]].tolist()
    differs = {kind: grid.labels[kind] & propositions != labels for kind in set(kinds)}
    distances = np.hypot(*(lattice.points(cells) - point).T)
    order = np.argsort(distances + 3 * lattice.spacing * np.array([differs[k] for k in kinds]))
    for index in order[:_TRIES]:
        if distances[index] + lattice.spacing < room or _is_open(floor, pose, cells[index]):
            return np.asarray(cells[index], np.int32)
    return None


def _is_open(floor: Floor, pose: Pose, cell: Ints) -> bool:
    """Whether the way touches nothing, or goes no deeper into what the body touches already."""
    world, way = floor.world, np.array([pose[:2], floor.lattice.points(cell)])
    for grid in filter(None, (world.map, world.keepout)):
        room = min(grid.clearance(pose.x, pose.y), world.robot.radius)
        if room <= _ROUNDING or grid.grazes(way, room - _ROUNDING).any():
            return False
    return True
