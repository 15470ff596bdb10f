"""Tracks a trajectory with a differential drive."""

import math

import numpy as np

from wayword_core.geometry import STILL, Floats, Pose, Velocity, clamp
from wayword_core.trajectory import Trajectory
from wayword_core.world import Robot

_ALONG_GAIN = 2.0  # 1/s
_ACROSS_GAIN = 14.0  # 1/m^2
_HEADING_GAIN = 3.5  # 1/s
_EASY_LAG = 0.05  # metres behind, from which the reference slows down
_FULL_LAG = 0.12  # metres behind, at which it waits
_METRES_PER_RADIAN = 0.25  # weighs an error of heading against lag
_ARRIVED = (0.02, 0.04)  # metres along, radians
_SETTLING_TIME = 2.0  # seconds; some bases ignore the smallest velocities


class Follower:
    """Chases a reference that moves along the trajectory, with feed-forward and feedback.

    The reference waits for a robot that falls behind, so being slowed never cuts a corner.
    """

    def __init__(self, trajectory: Trajectory, robot: Robot, period: float) -> None:
        self.time = 0.0  # seconds along the trajectory, counting every lap
        self._robot = robot
        self._period = period
        self._times = trajectory.times - trajectory.times[0]
        self._loop_time = (
            None if trajectory.loop_from is None else self._times[trajectory.loop_from]
        )
        yaws = np.unwrap(trajectory.yaws)
        dx, dy = np.diff(trajectory.points, axis=0).T
        headings = (yaws[:-1] + yaws[1:]) / 2
        signed = np.copysign(np.hypot(dx, dy), dx * np.cos(headings) + dy * np.sin(headings))
        self._columns = np.vstack([*trajectory.points.T, yaws, np.append(0.0, np.cumsum(signed))])
        self._pace = 1.0
        self._settling = 0.0  # seconds since the reference stood still
        self._settled = False

    @property
    def laps(self) -> float:
        """Laps of a loop driven so far; negative before it starts, and 0 if there is none."""
        if self._loop_time is None:
            return 0.0
        return float((self.time - self._loop_time) / (self._times[-1] - self._loop_time))

    @property
    def has_arrived(self) -> bool:
        return self._loop_time is None and self.time >= self._times[-1] and self._settled

    def drift(self, pose: Pose) -> float:
        """Metres by which the robot is off the reference, beyond the lag that is waited for."""
        error = pose.relative(Pose(*self._sample(np.array([self.time]))[:3, 0]))
        return math.hypot(max(abs(error.x) - _FULL_LAG, 0.0), error.y)

    def ahead(self, metres: float) -> Floats:
        """(N, 2) points of the path still to drive, for about this far at full speed."""
        seconds = metres / self._robot.max_speed
        return self._sample(self.time + np.linspace(0, seconds, math.ceil(metres / 0.05)))[:2].T

    def steer(self, pose: Pose, seconds: float, speed_limit: float) -> Velocity:
        """The velocity for the next period, `seconds` after the last call."""
        self.time += min(seconds, 3 * self._period) * self._pace
        now, soon = self._sample(self.time + np.array([0.0, self._period])).T.tolist()
        error = pose.relative(Pose(*now[:3]))
        speed, turn_rate = ((soon[i] - now[i]) / self._period for i in (3, 2))

        lag = max(math.copysign(1, speed) * error.x, abs(error.yaw) * _METRES_PER_RADIAN)
        self._pace = min(1.0, max(0.0, (_FULL_LAG - lag) / (_FULL_LAG - _EASY_LAG)))
        if abs(speed) * self._pace > speed_limit:
            self._pace = speed_limit / abs(speed)

        # Once in place for a wait or the end, stand quite still, whatever the noise in the pose.
        in_place = abs(error.x) < _ARRIVED[0] and abs(error.yaw) < _ARRIVED[1]
        stands = abs(speed) + abs(turn_rate) < 1e-6
        self._settling = self._settling + seconds if stands else 0.0
        self._settled = stands and (self._settled or in_place or self._settling > _SETTLING_TIME)
        if self._settled:
            self._pace = 1.0
            return STILL

        speed, turn_rate = speed * self._pace, turn_rate * self._pace
        wanted = speed * math.cos(error.yaw) + _ALONG_GAIN * error.x
        turn_rate += _ACROSS_GAIN * speed * error.y + _HEADING_GAIN * error.yaw
        return Velocity(
            clamp(wanted, min(speed_limit, self._robot.max_speed)),
            clamp(turn_rate, self._robot.max_turn_rate),
        )

    def _sample(self, times: Floats) -> Floats:
        """Rows of x, y, unwrapped yaw and signed distance, with a column for each time."""
        if self._loop_time is None:
            return self._interpolated(times)
        lap = self._times[-1] - self._loop_time
        laps = np.maximum((times - self._loop_time) // lap, 0)
        gained = np.diff(self._interpolated(np.array([self._loop_time, self._times[-1]])))
        return np.asarray(self._interpolated(times - laps * lap) + gained * laps)

    def _interpolated(self, times: Floats) -> Floats:
        return np.array([np.interp(times, self._times, column) for column in self._columns])
