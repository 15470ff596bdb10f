"""Exactly when a path is inside a polygon."""

import numpy as np
import shapely

from wayword_core.geometry import Floats
from wayword_core.trajectory.signals import Signal, merged

_SLACK = 1e-9  # as a fraction of a segment; a spare cut is harmless and a missed one is not


def time_inside(region: shapely.Polygon, times: Floats, points: Floats) -> Signal:
    """The spans for which a point moving straight between timed (N, 2) points is in the region."""
    cuts = np.unique(np.concatenate([times[[0, -1]], _crossing_times(region, times, points)]))
    middles = (cuts[:-1] + cuts[1:]) / 2
    x, y = (np.interp(middles, times, axis) for axis in points.T)
    inside = shapely.intersects_xy(region, x, y)
    return merged(list(zip(cuts[:-1][inside].tolist(), cuts[1:][inside].tolist(), strict=True)))


def _crossing_times(region: shapely.Polygon, times: Floats, points: Floats) -> Floats:
    left, bottom, right, top = region.bounds
    lows, highs = np.minimum(points[:-1], points[1:]), np.maximum(points[:-1], points[1:])
    near = np.flatnonzero(((highs >= (left, bottom)) & (lows <= (right, top))).all(axis=1))
    if not len(near):
        return np.empty(0)
    # The steps from one ring to the next add cuts that do no harm.
    corners = shapely.get_coordinates(region)
    origins, steps = points[near], points[near + 1] - points[near]
    normals = steps[:, ::-1] * (1, -1)
    sides = normals @ corners.T - (normals * origins).sum(axis=1, keepdims=True)
    before, after = sides[:, :-1], sides[:, 1:]
    segment, edge = np.nonzero((before * after <= _SLACK**2) & (before != after))
    along_edge = before[segment, edge] / (before[segment, edge] - after[segment, edge])
    meetings = corners[edge] + along_edge[:, None] * (corners[edge + 1] - corners[edge])
    step = steps[segment]
    along = ((meetings - origins[segment]) * step).sum(axis=1) / (step * step).sum(axis=1)
    row = near[segment]
    crossed = times[row] + along.clip(0, 1) * (times[row + 1] - times[row])
    return np.asarray(crossed[(along >= -_SLACK) & (along <= 1 + _SLACK)])
