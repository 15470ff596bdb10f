"""The trajectory type."""

from dataclasses import dataclass

import numpy as np

from wayword_core.geometry import Floats, Pose


@dataclass(frozen=True, eq=False)
class Trajectory:
    """Rows of [t (s), x (m), y (m), yaw (rad)], joined by straight lines.

    After the last row the robot stays put for ever, or repeats the rows from `loop_from`, in which
    case the last row's pose is that row's.
    """

    rows: Floats
    loop_from: int | None = None

    @property
    def times(self) -> Floats:
        return self.rows[:, 0]

    @property
    def points(self) -> Floats:
        return self.rows[:, 1:3]

    @property
    def yaws(self) -> Floats:
        return self.rows[:, 3]

    @property
    def duration(self) -> float:
        """Seconds, with one lap of a loop."""
        return float(self.times[-1] - self.times[0])

    @property
    def length(self) -> float:
        """Metres, with one lap of a loop."""
        return float(np.hypot(*np.diff(self.points, axis=0).T).sum())

    def pose(self, row: int) -> Pose:
        return Pose(*self.rows[row, 1:].tolist())

    def closed_like(self, planned: "Trajectory") -> "Trajectory":
        """This record of driving one lap of a plan, marked with the row at which the lap began."""
        if planned.loop_from is None:
            return self
        # Of the rows that leave time for a lap, the nearest to where the drive ended.
        latest = self.times[-1] - 0.9 * (planned.times[-1] - planned.times[planned.loop_from])
        gaps = np.hypot(*(self.points - self.points[-1]).T)
        offsets = 0.01 * abs(self.times - planned.times[planned.loop_from])  # breaks ties
        return Trajectory(
            self.rows, int(np.where(self.times <= latest, gaps + offsets, np.inf).argmin())
        )
