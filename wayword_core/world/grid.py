"""An occupancy grid placed in the map frame, with exact distances to its obstacles."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from wayword_core.geometry import Floats, Pose

FREE, OCCUPIED, UNKNOWN = 0, 100, -1  # as in nav_msgs/OccupancyGrid
MAX_CELLS = 50_000_000


@dataclass(frozen=True, eq=False)
class Grid:
    """`cells[row, column]` are squares `resolution` metres wide; row 0 has the smallest y.

    `origin` is the outer corner of cell (0, 0). Everything beyond a map is an obstacle, while a
    keep-out mask, which is not `enclosed`, says nothing about what lies beyond it.
    """

    cells: NDArray[np.int8]
    resolution: float
    origin: Pose
    enclosed: bool = True

    @cached_property
    def blocked(self) -> NDArray[np.bool_]:
        return np.not_equal(self.cells, FREE)

    def equals(self, other: "Grid") -> bool:
        is_placed_alike = (self.resolution, self.origin) == (other.resolution, other.origin)
        return is_placed_alike and np.array_equal(self.cells, other.cells)

    def to_world(self, columns_rows: ArrayLike) -> Floats:
        """Map-frame points for (..., 2) grid coordinates; a cell's centre is its index + 0.5."""
        metres = np.asarray(columns_rows, dtype=np.float64) * self.resolution
        return np.add(metres @ self._rotation.T, self.origin[:2])

    def to_grid(self, points: ArrayLike) -> Floats:
        """The inverse of `to_world`: fractional (column, row)."""
        offsets = np.asarray(points, dtype=np.float64) - self.origin[:2]
        return offsets @ self._rotation / self.resolution

    def is_blocked(self, points: ArrayLike) -> NDArray[np.bool_]:
        """For each of (..., 2) map-frame points, whether it lies in an obstacle."""
        cells = np.floor(self.to_grid(points))
        inside = ((cells >= 0) & (cells < self.cells.shape[::-1])).all(axis=-1)
        index = np.where(np.expand_dims(inside, -1), cells, 0).astype(np.intp)
        return np.where(inside, self.blocked[index[..., 1], index[..., 0]], self.enclosed)

    def with_obstacles(self, points: ArrayLike) -> "Grid":
        """A copy in which the cells under (N, 2) map-frame points are occupied."""
        points = np.asarray(points, dtype=np.float64).reshape(-1, 2)
        columns, rows = self.to_grid(points).astype(np.intp)[~self.is_blocked(points)].T
        cells = self.cells.copy()
        cells[rows, columns] = OCCUPIED
        return replace(self, cells=cells)

    def clearance(self, x: float, y: float) -> float:
        """Metres from a point to the nearest obstacle: 0 inside one, infinite if there is none."""
        if self.is_blocked((x, y)):
            return 0.0
        _, distances = self._outline.query_nearest(shapely.Point(x, y), return_distance=True)
        return float(distances.min(initial=math.inf))

    def grazes(self, path: Floats, radius: float) -> NDArray[np.bool_]:
        """For each segment of an (N, 2) path, whether it comes within `radius` m of an obstacle."""
        starts, ends = path[:-1], path[1:]
        hits = self.is_blocked(starts)
        if len(starts):
            # GEOS finds nothing near a line of no length.
            ends = ends + 1e-9 * (starts == ends).all(axis=1, keepdims=True)
            segments = np.asarray(shapely.linestrings(np.stack([starts, ends], axis=1)))
            hits[self._outline.query(segments, predicate="dwithin", distance=radius)[0]] = True
        return hits

    @cached_property
    def _rotation(self) -> Floats:
        cos, sin = math.cos(self.origin.yaw), math.sin(self.origin.yaw)
        return np.array([[cos, -sin], [sin, cos]])

    @cached_property
    def _outline(self) -> shapely.STRtree:
        """Every straight stretch of the border between free and blocked cells."""
        padded = np.pad(self.blocked, 1, constant_values=self.enclosed)
        stretches = np.concatenate([_borders(padded), _borders(padded.T)[..., ::-1]])
        return shapely.STRtree(np.asarray(shapely.linestrings(self.to_world(stretches))))


def _borders(padded: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Borders between consecutive rows, as (N, 2 ends, 2) grid coordinates."""
    border = padded[1:] != padded[:-1]
    rows, columns = np.nonzero(border[:, 1:] != border[:, :-1])
    return np.column_stack([columns, rows]).reshape(-1, 2, 2)
