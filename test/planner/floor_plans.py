"""Small worlds for the planner's tests."""

import numpy as np
import shapely

from rstl_planner_node.planner import Planner
from wayword_core.contracts import PlanRequest
from wayword_core.formula import parse
from wayword_core.geometry import Pose
from wayword_core.trajectory import Checker
from wayword_core.world import Grid, Place, Robot, World
from wayword_core.world.grid import OCCUPIED
from wayword_core.world.model import disc

RESOLUTION = 0.05


def grid_of(size, walls, resolution=RESOLUTION, origin=(0, 0, 0), enclosed=True):
    """`walls` are (xmin, ymin, xmax, ymax), in the grid's own frame."""
    cells = np.zeros([round(side / resolution) for side in size[::-1]], np.int8)
    for wall in walls:
        left, bottom, right, top = (max(round(edge / resolution), 0) for edge in wall)
        cells[bottom:top, left:right] = OCCUPIED
    return Grid(cells, resolution, Pose(*origin), enclosed)


def world_of(places, walls=(), size=(10, 6), start=(1, 1, 0), robot=None, keepout=None, **grid):
    """A place is a Place, a box (xmin, ymin, xmax, ymax) or a circle (x, y, radius)."""
    named = {}
    for name, spec in places.items():
        if not isinstance(spec, Place):
            spec = Place(name, shapely.box(*spec) if len(spec) == 4 else disc(*spec))
        named[spec.proposition] = spec
    return World(grid_of(size, walls, **grid), named, Pose(*start), robot or Robot(), keepout)


def flat():
    """Three rooms in a row, a table and a sealed vault. The lab is only reached by the hall."""
    walls = [
        (3, 0, 3.1, 2.5),
        (3, 3.5, 3.1, 6),
        (7, 0, 7.1, 4),
        (7, 5, 7.1, 6),
        (4.6, 2.4, 5.4, 3.6),
    ]
    walls += [(8.4, 0, 8.5, 1.6), (8.4, 1.5, 10, 1.6)]
    places = {
        "office": (0, 0, 3, 6),
        "hall": (3, 0, 7.1, 6),
        "lab": (7.1, 1.6, 10, 6),
        "vault": (8.5, 0, 10, 1.5),
        "rug": (4.2, 3.8, 5.8, 5.9),
        "desk": (1, 5, 0.5),
        "dock": Place("dock", disc(6.2, 0.7, 0.5), pose=Pose(6.3, 0.6, 2.0)),
    }
    return world_of(places, walls)


def planned(world, text, start=None, planner=None, **request):
    """A plan, which has been checked again here."""
    formula = parse(text) if isinstance(text, str) else text
    request = PlanRequest(
        formula, Pose(*start) if start else world.start, time_limit=120, **request
    )
    plan = (planner or Planner(world)).plan(request)
    assert plan.trajectory.pose(0) == request.start
    assert Checker(world).faults(plan.trajectory, formula, request.here) == []
    return plan


def depths_along(trajectory, area):
    """Metres inside the area at each row; negative outside."""
    distances = shapely.distance(area.boundary, shapely.points(trajectory.points))
    return np.where(shapely.intersects_xy(area, *trajectory.points.T), distances, -distances)


def standstills(trajectory):
    """The row and the seconds of each wait."""
    still = np.flatnonzero((np.diff(trajectory.rows[:, 1:], axis=0) == 0).all(axis=1))
    return [(row, trajectory.times[row + 1] - trajectory.times[row]) for row in still]


def random_world(random):
    """Walls with doors, some too narrow, and three places that may overlap or be cut off."""
    walls = []
    for x in (random.uniform(1.8, 2.8), random.uniform(4.2, 5.2)):
        door, width = random.uniform(0.2, 3.6), random.choice([0.3, 0.6, 0.8, 1.0, 1.2])
        walls += [(x, 0, x + 0.1, door), (x, door + width, x + 0.1, 5)]
    walls += [(x, y, x + 0.5, y + 0.4) for x, y in random.uniform(0.5, (6.5, 4.5), (3, 2))]
    places = {}
    for name in "abc":
        (x, y), (width, height) = random.uniform(0.5, (6.5, 4.5)), random.uniform(0.3, 1.3, 2)
        corners = np.array([(-1, -1), (1, -1), (1, 0), (0, 0), (0, 1), (-1, 1)]) * (width, height)
        shapes = [shapely.box(x - width, y - height, x + width, y + height), disc(x, y, width)]
        shapes.append(shapely.Polygon(corners + np.array([x, y])))
        places[name] = Place(name, shapes[random.integers(3)])
    grid = grid_of((7, 5), walls)
    starts = random.uniform(0, (7, 5, 6), (200, 3)).tolist()
    start = next(pose for pose in starts if grid.clearance(*pose[:2]) > 0.2)
    return World(grid, places, Pose(*start))
