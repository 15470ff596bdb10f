"""Ray casting against a map and round obstacles."""

import math

import numba
import numpy as np
from numpy.typing import NDArray

from wayword_core.geometry import Floats, Pose
from wayword_core.world import Grid

MAX_RANGE = 8.0  # metres
ANGLES = np.linspace(-math.pi, math.pi, 360, endpoint=False)


def measure(grid: Grid, discs: Floats, pose: Pose) -> Floats:
    """Metres along each of ANGLES to the map or one of the (N, 3) discs; infinite out of range."""
    column, row = grid.to_grid(pose[:2])
    bearings = ANGLES + pose.yaw
    reach = MAX_RANGE / grid.resolution
    ranges: Floats = grid.resolution * _cast(
        grid.blocked, column, row, bearings - grid.origin.yaw, reach
    )
    for x, y, radius in discs:
        along = (x - pose.x) * np.cos(bearings) + (y - pose.y) * np.sin(bearings)
        half_chord_squared = radius**2 + along**2 - (x - pose.x) ** 2 - (y - pose.y) ** 2
        struck = (half_chord_squared >= 0) & (along > 0)
        entry = along[struck] - np.sqrt(half_chord_squared[struck])
        ranges[struck] = np.minimum(ranges[struck], np.maximum(entry, 0.0))
    ranges[ranges > MAX_RANGE] = math.inf
    return ranges


@numba.njit(cache=True)
def _cast(blocked: NDArray[np.bool_], x: float, y: float, bearings: Floats, reach: float) -> Floats:
    """Walks each ray from cell border to cell border. Everything is in cells."""
    ranges = np.full(len(bearings), math.inf)
    for beam, bearing in enumerate(bearings):
        dx, dy = math.cos(bearing) + 1e-12, math.sin(bearing) + 1e-12
        column, row = math.floor(x), math.floor(y)
        next_column, next_row = (column + (dx > 0) - x) / dx, (row + (dy > 0) - y) / dy
        distance = 0.0
        while distance <= reach:
            on_map = 0 <= row < blocked.shape[0] and 0 <= column < blocked.shape[1]
            if not on_map or blocked[row, column]:
                ranges[beam] = distance
                break
            if next_column < next_row:
                distance, next_column = next_column, next_column + 1 / abs(dx)
                column += 1 if dx > 0 else -1
            else:
                distance, next_row = next_row, next_row + 1 / abs(dy)
                row += 1 if dy > 0 else -1
    return ranges
