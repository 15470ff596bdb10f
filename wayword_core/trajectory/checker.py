"""The independent check that every trajectory passes before a robot may drive it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from wayword_core.formula import HERE, Formula, Op, excused, the, with_clearance
from wayword_core.geometry import Pose, wrap_angle
from wayword_core.trajectory.crossings import time_inside
from wayword_core.trajectory.rows import Trajectory
from wayword_core.trajectory.signals import INSTANT, Signal, Timeline
from wayword_core.world import Grid, World

_ROUNDING = 1e-6  # relative for limits, metres for distances
_MAX_SLIP = 0.3  # radians between the heading and the direction of travel
_STANDING = 1e-3  # metres; a shorter step has no direction worth judging
_FIRST_MOMENT = 100 * INSTANT


class Checker:
    """Judges the continuous path, not just its rows. Shares no code with the optimiser."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._barriers = {"an obstacle": world.map, "a keep-out zone": world.keepout}
        self._slow_places = [place for place in world.places.values() if place.max_speed]
        for grid in filter(None, self._barriers.values()):
            grid.grazes(np.zeros((2, 2)), 0.0)  # builds its index now, not during a command

    def faults(
        self, trajectory: Trajectory, formula: Formula, here: Pose | None = None
    ) -> list[str]:
        """All that is wrong with a plan, for a person; empty if nothing is.

        `here` defaults to the first row.
        """
        if malformation := _malformation(trajectory):
            return [malformation]
        faults = [*self.collisions(trajectory), *self._excesses(trajectory)]
        if not self.satisfies(trajectory, with_clearance(formula), here):
            grazed = self.satisfies(trajectory, formula, here)
            faults.append(
                "the body enters a forbidden place" if grazed else "it breaks the formula"
            )
        return faults

    def satisfies(self, trajectory: Trajectory, formula: Formula, here: Pose | None = None) -> bool:
        """Whether the path of the centre satisfies the formula, once out of a forbidden start."""
        if any(node.op is Op.NEXT for node in formula.walk()):
            return False
        start = trajectory.pose(0)
        world = self._world.with_here(here or start) if HERE in formula.places else self._world
        let_off = excused(formula, world.labels_at(start.x, start.y, formula.places))
        times, points, timeline = _lasso(trajectory)
        signals: dict[str, Signal] = {}
        for proposition in formula.places:
            signal = time_inside(world.region(proposition), times, points)
            leaves = bool(signal) and signal[0][1] <= timeline.loop_start
            signals[proposition] = signal[1:] if proposition in let_off and leaves else signal
        return timeline.satisfies(formula, signals)

    def collisions(self, trajectory: Trajectory) -> Iterator[str]:
        """Where the body first meets an obstacle, and where a keep-out zone."""
        for barrier, grid in self._barriers.items():
            if grid is not None:
                yield from _first(trajectory, self._grazes(grid, trajectory), f"meets {barrier}")

    def _grazes(self, grid: Grid, trajectory: Trajectory) -> NDArray[np.bool_]:
        points, radius = trajectory.points, self._world.robot.radius - _ROUNDING
        hits = grid.grazes(points, radius)
        if hits[:1].any() and 0 < (room := grid.clearance(*points[0])) <= radius:
            # Localisation can put a robot a little into a wall. It may leave, but go no deeper.
            leaving = len(hits) if hits.all() else int(hits.argmin())
            hits[:leaving] = grid.grazes(points[: leaving + 1], max(room - _ROUNDING, 0.0))
        return hits

    def _excesses(self, trajectory: Trajectory) -> Iterator[str]:
        robot = self._world.robot
        times, yaws = trajectory.times, trajectory.yaws
        seconds = np.diff(times) * (1 + _ROUNDING)
        dx, dy = np.diff(trajectory.points, axis=0).T
        metres, turns = np.hypot(dx, dy), wrap_angle(np.diff(yaws))
        yield from _first(trajectory, metres > robot.max_speed * seconds, "is too fast")
        yield from _first(trajectory, abs(turns) > robot.max_turn_rate * seconds, "turns too fast")
        slip = abs(wrap_angle(2 * (np.arctan2(dy, dx) - yaws[:-1]) - turns)) / 2  # may reverse
        sideways = (metres > _STANDING) & (slip > _MAX_SLIP + abs(turns) / 2)
        yield from _first(trajectory, sideways, "moves sideways")
        for place in self._slow_places:
            inside = np.zeros(len(seconds), dtype=np.bool_)
            for first, last in time_inside(place.area, times, trajectory.points):
                inside |= (times[1:] > first + INSTANT) & (times[:-1] < last - INSTANT)
            speeding = inside & (metres > (place.max_speed or 0.0) * seconds)
            yield from _first(trajectory, speeding, f"is too fast for {the(place.name)}")


def _first(trajectory: Trajectory, segments: NDArray[np.bool_], fault: str) -> Iterator[str]:
    if segments.any():
        time, x, y, _ = trajectory.rows[segments.argmax()]
        yield f"the robot {fault} near ({x:.2f}, {y:.2f}), at {time:.1f} s"


def _malformation(trajectory: Trajectory) -> str:
    rows, loop_from = trajectory.rows, trajectory.loop_from
    if rows.ndim != 2 or rows.shape[1] != 4 or not len(rows) or not np.isfinite(rows).all():
        return "the rows are not finite [t, x, y, yaw]"
    if (np.diff(trajectory.times) <= 0).any():
        return "time does not run forwards"
    if loop_from is None:
        return ""
    if not 0 <= loop_from < len(rows) - 1:
        return "the loop starts outside the rows"
    dx, dy, turn = rows[-1, 1:] - rows[loop_from, 1:]
    return (
        "the loop is not closed" if max(abs(dx), abs(dy), abs(wrap_angle(turn))) > _ROUNDING else ""
    )


def _lasso(trajectory: Trajectory) -> tuple[NDArray[np.float64], NDArray[np.float64], Timeline]:
    """Timed points up to the end of the repeating part, which for staying put is a standstill."""
    # Standing for a moment makes the start count, even on the very border of a place.
    times = np.append(0.0, trajectory.times - trajectory.times[0] + _FIRST_MOMENT)
    points = np.vstack([trajectory.points[:1], trajectory.points])
    if trajectory.loop_from is not None:
        return times, points, Timeline(float(times[trajectory.loop_from + 1]), float(times[-1]))
    arrival = float(times[-1])
    end = 2 * arrival + 1
    return np.append(times, end), np.vstack([points, points[-1:]]), Timeline(arrival, end)
