"""Follows a formula along the path that the robot really drives."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from wayword_core.formula import (
    FALSE,
    Formula,
    Op,
    excused,
    holds_at_rest,
    normal_form,
    progress,
    thinned,
    touching,
    without_retries,
)
from wayword_core.geometry import Pose
from wayword_core.world import World

_POSE_DOUBT = 0.05  # metres
_SPACING = 0.02  # metres between the points judged along a step


class Monitor:
    """Holds what remains of a formula. A breach is reported, and leaves what remains as it was."""

    def __init__(self, formula: Formula, world: World) -> None:
        self.remaining = formula
        self._world = world
        self._pose: Pose | None = None
        self._let_off: frozenset[str] = frozenset()

    def observe(self, pose: Pose, seconds: float = 0.0, jumped: bool = False) -> bool:
        """Takes in `seconds` of straight driving to `pose`; returns whether the formula survived.

        If the pose `jumped`, nothing between it and the last one was visited.
        """
        if self._pose is None:
            self._excuse(pose)
        points = [pose] if jumped else list(_towards(self._pose or pose, pose))
        self._pose = pose
        remaining = self._after(points, seconds)
        if remaining == FALSE:
            self._excuse(pose)
            return False
        self.remaining = remaining
        # The whole body must be out first, or noise at the border would count as entering again.
        self._let_off = frozenset(
            name for name in self._let_off if self._labels(pose, [touching(name)])
        )
        return True

    def allows(self, points: Iterable[Pose]) -> bool:
        """Whether passing through the points from here, in no time, would keep the formula."""
        return self._after(list(points), 0.0) != FALSE

    def is_met_at(self, pose: Pose) -> bool:
        """Whether staying put satisfies what remains."""
        return holds_at_rest(self.remaining, self._labels(pose, self.remaining.places))

    def commit(self) -> None:
        """Makes finished steps final, so that no route restarts a deadline by redoing one."""
        attempt = without_retries(self.remaining)
        # A stay that has only just begun must be free to begin again.
        if progress(attempt, frozenset()) != FALSE:
            self.remaining = attempt

    def _after(self, points: list[Pose], seconds: float) -> Formula:
        remaining = self.remaining
        for point in points:
            labels = self._labels(point, remaining.places) - self._let_off
            remaining = thinned(progress(remaining, labels, seconds / len(points)))
        return remaining

    def _excuse(self, pose: Pose) -> None:
        self._let_off = excused(self.remaining, self._labels(pose, self.remaining.places))

    def _labels(self, pose: Pose, propositions: Iterable[str]) -> frozenset[str]:
        return self._world.labels_at(pose.x, pose.y, propositions)


def with_goals_shrunk(world: World, formula: Formula) -> World:
    """The world in which a visit counts only once it is beyond the doubt of a noisy pose."""
    nodes = list(normal_form(formula).walk())
    goals = formula.places - {node.args[0].name for node in nodes if node.op is Op.NOT}
    places = dict(world.places)
    for name in goals:
        core = places[name].area.buffer(-_POSE_DOUBT)
        places[name] = places[name] if core.is_empty else replace(places[name], area=core)
    return replace(world, places=places)


def _towards(start: Pose, end: Pose) -> Iterator[Pose]:
    count = max(1, math.ceil(start.distance_to(end) / _SPACING))
    for step in range(1, count):
        share = step / count
        yield Pose(start.x + share * (end.x - start.x), start.y + share * (end.y - start.y))
    yield end
