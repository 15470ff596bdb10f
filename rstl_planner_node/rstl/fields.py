"""Predicates as Bernoulli fields over the plane: log-odds = sharpness * (depth - offset)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from rstl_planner_node.arrays import Floats, Singles
from rstl_planner_node.compiled import inline, kernel

_BOX, _DISC, _POLYGON, _RASTER = range(4)
_LOGISTIC_PER_SIGMA = 1.702  # the logistic curve that is nearest to a normal distribution's
_ROUND = 32  # corners from which a regular polygon is taken for a disc


class Raster(NamedTuple):
    """Metres to the nearest obstacle at lattice points, with the pose of point (0, 0)."""

    clearance: Singles
    x: float
    y: float
    cos: float
    sin: float
    spacing: float


class Shape(NamedTuple):
    """An area in the form in which its signed distance is quickest to find."""

    kind: int
    numbers: Floats

    @staticmethod
    def of(area: shapely.Polygon) -> "Shape":
        left, bottom, right, top = area.bounds
        centre = np.array([left + right, bottom + top]) / 2
        if math.isclose(area.area, (right - left) * (top - bottom), rel_tol=1e-9):
            return Shape(_BOX, np.append(centre, [(right - left) / 2, (top - bottom) / 2]))
        rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(area)]
        edges = np.vstack([np.hstack([ring[:-1], np.diff(ring, axis=0)]) for ring in rings])
        radii = np.hypot(*(edges[:, :2] + edges[:, 2:] / 2 - centre).T)
        if len(edges) >= _ROUND and np.ptp(radii) < 1e-9:
            return Shape(_DISC, np.append(centre, radii[0]))
        return Shape(_POLYGON, edges[edges[:, 2:].any(axis=1)].ravel())


OBSTACLES = Shape(_RASTER, np.empty(0))
NO_RASTER = Raster(np.full((2, 2), 1e3, np.float32), 0.0, 0.0, 1.0, 0.0, 1.0)


@dataclass(frozen=True)
class Field:
    """An event that is as likely as not `offset` metres inside a shape.

    `sharpness` is in log-odds per metre. `sigma` (m), the uncertainty of the shape's position,
    blurs the border further.
    """

    shape: Shape
    sharpness: float
    offset: float = 0.0
    sigma: float = 0.0

    @property
    def slope(self) -> float:
        """Log-odds per metre, after the blur."""
        return 1 / math.hypot(1 / self.sharpness, self.sigma / _LOGISTIC_PER_SIGMA)


class Fields(NamedTuple):
    """Several fields, packed for the kernels."""

    table: Floats  # a row a field: kind, its range of `numbers`, slope, offset
    numbers: Floats
    raster: Raster

    @staticmethod
    def of(fields: Sequence[Field], raster: Raster = NO_RASTER) -> "Fields":
        table, first = np.empty((len(fields), 5)), 0
        for row, field in enumerate(fields):
            last = first + len(field.shape.numbers)
            table[row], first = (field.shape.kind, first, last, field.slope, field.offset), last
        numbers = np.concatenate([np.empty(0), *(field.shape.numbers for field in fields)])
        return Fields(table, numbers, raster)


def depths(shape: Shape, points: Floats, raster: Raster = NO_RASTER) -> Floats:
    """Metres by which each of (N, 2) points is inside the shape; negative outside."""
    values = np.empty(len(points))
    sample(Fields.of([Field(shape, 1.0)], raster), points, values, np.empty((len(points), 2)))
    return values


@kernel
def sample(fields: Fields, points: Floats, values: Floats, slopes: Floats) -> None:
    """Write each field's log-odds at each point, field by field, and its gradient."""
    table, numbers, raster = fields
    count = len(points)
    for field in range(len(table)):
        kind, first, last = int(table[field, 0]), int(table[field, 1]), int(table[field, 2])
        base = field * count
        if kind == _BOX:
            x, y, width, height = numbers[first:last]
            for i in range(count):
                found = _in_box(points[i, 0] - x, points[i, 1] - y, width, height)
                values[base + i], slopes[base + i, 0], slopes[base + i, 1] = found
        elif kind == _DISC:
            x, y, radius = numbers[first:last]
            for i in range(count):
                found = _in_disc(points[i, 0] - x, points[i, 1] - y, radius)
                values[base + i], slopes[base + i, 0], slopes[base + i, 1] = found
        elif kind == _POLYGON:
            for i in range(count):
                found = _in_polygon(points[i, 0], points[i, 1], numbers, first, last)
                values[base + i], slopes[base + i, 0], slopes[base + i, 1] = found
        else:
            for i in range(count):
                found = _in_obstacle(points[i, 0], points[i, 1], raster)
                values[base + i], slopes[base + i, 0], slopes[base + i, 1] = found
        slope, offset = table[field, 3], table[field, 4]
        for i in range(base, base + count):
            values[i] = slope * (values[i] - offset)
            slopes[i, 0] *= slope
            slopes[i, 1] *= slope


@inline
def _in_box(x: float, y: float, half_x: float, half_y: float) -> tuple[float, float, float]:
    out_x, out_y = abs(x) - half_x, abs(y) - half_y
    back_x, back_y = -math.copysign(1.0, x), -math.copysign(1.0, y)
    if out_x > 0 and out_y > 0:
        distance = math.sqrt(out_x * out_x + out_y * out_y)
        return -distance, back_x * out_x / distance, back_y * out_y / distance
    return (-out_x, back_x, 0.0) if out_x > out_y else (-out_y, 0.0, back_y)


@inline
def _in_disc(x: float, y: float, radius: float) -> tuple[float, float, float]:
    distance = math.sqrt(x * x + y * y + 1e-24)
    return radius - distance, -x / distance, -y / distance


@inline
def _in_polygon(
    x: float, y: float, edges: Floats, first: int, last: int
) -> tuple[float, float, float]:
    least, away_x, away_y, inside = math.inf, 0.0, 0.0, False
    for edge in range(first, last, 4):
        to_x, to_y, dx, dy = x - edges[edge], y - edges[edge + 1], edges[edge + 2], edges[edge + 3]
        along = min(max((to_x * dx + to_y * dy) / (dx * dx + dy * dy), 0.0), 1.0)
        gap_x, gap_y = to_x - along * dx, to_y - along * dy
        if gap_x * gap_x + gap_y * gap_y < least:
            least, away_x, away_y = gap_x * gap_x + gap_y * gap_y, gap_x, gap_y
        # The edge's far end is computed with rounding, so the ray is nudged off the corners.
        if (to_y > 1e-11) != (to_y - dy > 1e-11) and to_x < dx * to_y / dy:
            inside = not inside
    depth = math.sqrt(least + 1e-24) * (1.0 if inside else -1.0)
    return depth, away_x / depth, away_y / depth


@inline
def _in_obstacle(x: float, y: float, raster: Raster) -> tuple[float, float, float]:
    """Bilinear in the lattice; beyond it, the depth keeps growing."""
    grid, cos, sin, spacing = raster.clearance, raster.cos, raster.sin, raster.spacing
    u = ((x - raster.x) * cos + (y - raster.y) * sin) / spacing
    v = ((y - raster.y) * cos - (x - raster.x) * sin) / spacing
    near_u, near_v = min(max(u, 0.0), grid.shape[1] - 1.0), min(max(v, 0.0), grid.shape[0] - 1.0)
    column, row = min(int(near_u), grid.shape[1] - 2), min(int(near_v), grid.shape[0] - 2)
    right, up, corner = near_u - column, near_v - row, float(grid[row, column])
    by_u, by_v = grid[row, column + 1] - corner, grid[row + 1, column] - corner
    twist = grid[row + 1, column + 1] - corner - by_u - by_v
    depth = (abs(u - near_u) + abs(v - near_v)) * spacing
    depth -= corner + by_u * right + (by_v + twist * right) * up
    along_u = -(by_u + twist * up) / spacing if u == near_u else math.copysign(1.0, u)
    along_v = -(by_v + twist * right) / spacing if v == near_v else math.copysign(1.0, v)
    return depth, along_u * cos - along_v * sin, along_u * sin + along_v * cos
