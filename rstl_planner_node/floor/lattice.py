"""Exact distances to the nearest obstacle, at a lattice of points fine enough for the robot."""

import math

import numpy as np

from rstl_planner_node.arrays import Flags, Floats, Ints, Singles
from rstl_planner_node.compiled import kernel
from rstl_planner_node.rstl.fields import Raster
from wayword_core.world import Grid, World

_COARSEST, _FINEST = 0.05, 0.02  # metres between points, where a map's cells are larger
_MAX_POINTS = 16_000_000  # to which a map's cells are subdivided
_SIGHT = 0.45  # metres beyond the body; farther obstacles have no bearing on a path


class Lattice:
    """Points at every cell's centre, and between them. Cells are (row, column) of a point.

    `fits` marks points between which the body can move straight, to any of the eight neighbours.
    """

    def __init__(self, world: World) -> None:
        grid, radius = world.map, world.robot.radius
        self._blocked, corner = _cropped(grid.blocked | _keepout_cells(world))
        wanted = math.ceil(grid.resolution / min(max(radius / 4, _FINEST), _COARSEST) - 1e-6)
        self._split = max(min(wanted, math.isqrt(_MAX_POINTS // self._blocked.size)), 1)
        self._resolution, self._sight = grid.resolution, radius + _SIGHT
        self.spacing = grid.resolution / self._split
        x, y = grid.to_world(corner + 0.5).tolist()
        cos, sin = math.cos(grid.origin.yaw), math.sin(grid.origin.yaw)
        self.raster = Raster(self._distances(self._blocked), x, y, cos, sin, self.spacing)
        self._origin, self._axes = np.array([x, y]), np.array([[-sin, cos], [cos, sin]])
        self.fits: Flags = self.raster.clearance > self.keeping(radius)

    def keeping(self, distance: float) -> float:
        """How far two neighbours must be from a shape for the line between to keep `distance`."""
        return math.hypot(distance, self.spacing / math.sqrt(2)) + 1e-5

    def points(self, cells: Ints) -> Floats:
        return np.asarray(cells @ self._axes * self.spacing + self._origin)

    def cells(self, points: Floats) -> Floats:
        """The inverse of `points`, fractional."""
        return np.asarray((points - self._origin) @ self._axes.T / self.spacing)

    def window(self, bounds: tuple[float, ...], margin: float) -> tuple[slice, slice]:
        """Rows and columns that cover a map-frame box (xmin, ymin, xmax, ymax) and a margin (m)."""
        corners = self.cells(np.array([(x, y) for x in bounds[::2] for y in bounds[1::2]]))
        reach = margin / self.spacing + 1
        top, left = np.clip(corners.min(axis=0) - reach, 0, self.fits.shape).astype(int)
        bottom, right = np.clip(corners.max(axis=0) + reach + 1, 0, self.fits.shape).astype(int)
        return slice(top, bottom), slice(left, right)

    def signed_raster(self) -> Raster:
        """Negative inside obstacles, so that a path through a wall feels the way out."""
        inside = self._distances(~self._blocked)
        return self.raster._replace(clearance=self.raster.clearance - inside)

    def _distances(self, blocked: Flags) -> Singles:
        squares = _squared_distances(blocked, self._split, self._sight / self._resolution)
        np.sqrt(squares, out=squares)
        squares *= self._resolution
        return squares


def _cropped(blocked: Flags) -> tuple[Flags, Floats]:
    """The box round the free cells with a wall about it, and its corner's (column, row)."""
    rows, columns = (np.flatnonzero(~blocked.all(axis=axis)) for axis in (1, 0))
    if not len(rows):
        return np.ones((2, 2), np.bool_), np.zeros(2)
    box = blocked[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    walled = np.ascontiguousarray(np.pad(box, 1, constant_values=True))
    return walled, np.array([columns[0], rows[0]]) - 1.0


def _keepout_cells(world: World) -> Flags:
    """The map's cells that the keep-out mask overlaps; the mask may lie askew on the map."""
    grid: Grid = world.map
    covered = np.zeros(grid.blocked.shape, np.bool_)
    if (mask := world.keepout) is None:
        return covered
    cells = np.argwhere(mask.blocked)[:, ::-1]
    corners = [
        grid.to_grid(mask.to_world(cells + step)) for step in ((0, 0), (0, 1), (1, 0), (1, 1))
    ]
    size = covered.shape[::-1]
    lows = np.clip(np.floor(np.min(corners, axis=0) + 1e-6), 0, size).astype(int)
    highs = np.clip(np.ceil(np.max(corners, axis=0) - 1e-6), 0, size).astype(int)
    for step in np.ndindex(*(highs - lows).max(axis=0, initial=0)):
        columns, rows = (lows + step)[(lows + step < highs).all(axis=1)].T
        covered[rows, columns] = True
    return covered


@kernel
def _squared_distances(blocked: Flags, split: int, sight: float) -> Singles:
    """In cells, up to `sight`. To the cells' squares; SciPy's transform finds their centres."""
    height, width = blocked.shape
    columns, rows = (width - 1) * split + 1, (height - 1) * split + 1
    across = np.empty((height, columns), np.float32)
    for row in range(height):
        wall = -math.inf
        for i in range(columns):
            wall = i // split if blocked[row, i // split] else wall
            across[row, i] = min(max(i / split - wall - 0.5, 0.0), sight) ** 2
        wall = math.inf
        for i in range(columns - 1, -1, -1):
            cell = (i + split - 1) // split
            wall = cell if blocked[row, cell] else wall
            across[row, i] = min(across[row, i], max(wall - i / split - 0.5, 0.0) ** 2)
    squares = np.empty((rows, columns), np.float32)
    for j in range(rows):
        line, y = squares[j], j / split
        for i in range(columns):
            line[i] = sight * sight
        for row in range(max(int(y - sight), 0), min(int(y + sight) + 2, height)):
            gap, source = np.float32(max(abs(row - y) - 0.5, 0.0) ** 2), across[row]
            for i in range(columns):
                line[i] = min(line[i], source[i] + gap)
    return squares
