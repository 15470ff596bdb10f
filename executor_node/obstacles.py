"""What the laser sees that the map lacks."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
from scipy.ndimage import maximum_filter

from wayword_core.geometry import Floats, Pose, Scan, Velocity, wrap_angle
from wayword_core.world import Grid, World

_CELL = 0.04  # metres between remembered points
_REACH = 3.0  # metres; further off, a small error of heading smears the walls
_MAP_TOLERANCE = 0.12  # metres from a mapped obstacle, within which a hit is taken to be it
_SEEN_THROUGH = 0.1  # metres by which beams must pass a point to show it gone
_MAX_POINTS = 5000
_PROBE_STEP = 0.02  # metres


class Obstacles:
    """Remembers unmapped points until the laser sees through them.

    `recent` holds every nearby hit of the latest scan, mapped or not. Both are (N, 2), in metres.
    """

    def __init__(self, world: World) -> None:
        self.points: Floats = np.empty((0, 2))
        self.recent: Floats = np.empty((0, 2))
        self._map = world.map
        self._radius = world.robot.radius

    def see(self, scan: Scan, pose: Pose) -> None:
        hits = scan.hits(pose, _REACH)
        # A laser may see the robot's own posts.
        self.recent = hits[np.hypot(*(hits - pose[:2]).T) > 0.9 * self._radius]
        if len(self.points):
            self.points = self.points[~self._seen_through(scan, pose)]
        self.remember(self.recent[~_thickened(self._map).is_blocked(self.recent)])

    def remember(self, points: Floats) -> None:
        if len(points):
            merged = np.vstack([self.points, np.round(points / _CELL) * _CELL])
            _, firsts = np.unique(merged @ (1, 1j), return_index=True)
            self.points = merged[np.sort(firsts)][-_MAX_POINTS:]

    def forget(self) -> None:
        self.points = np.empty((0, 2))

    def block(self, path: Floats) -> bool:
        """Whether the body would meet a remembered point along an (N, 2) path."""
        return bool(len(self.points)) and self._first_contact(path, self.points) is not None

    def free_run(self, pose: Pose, velocity: Velocity, metres: float) -> float:
        """How far the robot can hold its present arc before meeting anything in the latest scan.

        Infinite if that is further than `metres`.
        """
        near = self.within(pose, metres)
        if not len(near) or velocity.speed == 0:
            return math.inf
        seconds = _PROBE_STEP / abs(velocity.speed)
        steps = range(math.ceil(metres / _PROBE_STEP) + 1)
        arc = np.array([pose.driven(velocity, step * seconds)[:2] for step in steps])
        contact = self._first_contact(arc, near)
        return math.inf if contact is None else (contact - 1) * _PROBE_STEP

    def within(self, pose: Pose, metres: float) -> Floats:
        """The latest scan's hits that are at most this far from the body."""
        gaps = np.linalg.norm(self.recent - pose[:2], axis=1) - self._radius
        return self.recent.compress(gaps <= metres, axis=0)

    def _first_contact(self, path: Floats, points: Floats) -> int | None:
        """Moving away from a point that already touches the body is no contact."""
        gaps = np.hypot(path[:, :1] - points[:, 0], path[:, 1:] - points[:, 1])
        contacts = (gaps < np.minimum(self._radius, gaps[0] - 0.002)).any(axis=1)
        return int(contacts.argmax()) if contacts.any() else None

    def _seen_through(self, scan: Scan, pose: Pose) -> np.typing.NDArray[np.bool_]:
        laser = pose.compose(Pose(*scan.mount))
        dx, dy = (self.points - laser[:2]).T
        distances, bearings = np.hypot(dx, dy), wrap_angle(np.arctan2(dy, dx) - laser.yaw)
        order = np.argsort(wrap_angle(scan.angles))
        angles, ranges = wrap_angle(scan.angles)[order], scan.ranges[order]
        beams = (np.searchsorted(angles, bearings)[:, None] + (-2, -1, 0, 1)) % len(angles)
        in_view = (abs(wrap_angle(angles[beams] - bearings[:, None])) < 0.15).all(axis=1)
        passed = (ranges[beams] > distances[:, None] + _SEEN_THROUGH).all(axis=1)
        return np.asarray(in_view & passed & (distances < 2 * _REACH))


@lru_cache(maxsize=2)
def _thickened(grid: Grid) -> Grid:
    size = 2 * math.ceil(_MAP_TOLERANCE / grid.resolution - 0.5) + 1
    blocked = maximum_filter(grid.blocked, max(size, 3), mode="constant", cval=True)
    return replace(grid, cells=blocked.astype(np.int8))
