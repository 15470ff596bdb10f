"""What the executor knows of the robot: its pose and scan, and whether to trust them."""

import math
from collections import deque
from typing import NamedTuple

from executor_node.clock import Clock
from executor_node.settings import Settings
from wayword_core.geometry import STILL, Pose, Scan, Velocity, wrap_angle
from wayword_core.world import Robot

_JUMP = (0.15, 0.35)  # metres and radians in one step, beyond what the base could do
_STILL = (0.05, 0.08)  # metres and radians within _STILL_SPAN
_STILL_SPAN = 0.25  # seconds
_RESPONSE_DELAY = 0.15  # seconds that a base may take to act on a velocity
_OBEDIENCE_SPAN = 0.7  # seconds over which motion is compared with what was commanded
_STIRRED = (0.05, 0.1)  # metres and radians that show the pose to be alive, beyond its noise
_STALL = (0.2, 0.6)  # metres and radians that may be commanded without that
_PROBATION = 1.0  # seconds for which a pose must hold after a jump, before it is believed
_STRAY = (0.35, 0.8)  # metres and radians between what was commanded and what was seen


class _Moment(NamedTuple):
    time: float
    seen: Pose
    commanded: Pose  # dead reckoning from the velocities sent


class Senses:
    """`pose` is the latest seen, and `believed_pose` the latest that was not in doubt.

    `base_problem` is for whoever connects the base to fill in.
    """

    def __init__(self, robot: Robot, settings: Settings, clock: Clock) -> None:
        self.pose: Pose | None = None
        self.believed_pose: Pose | None = None
        self.scan: Scan | None = None
        self.base_problem = ""
        self._robot, self._settings, self._clock = robot, settings, clock
        self._pose_time = self._scan_time = 0.0  # the robot's clock
        self._pose_steady = self._scan_steady = -math.inf
        self._jumped_at = -math.inf
        self._stirred: _Moment | None = None  # when the pose last showed that it moves
        self._velocity = STILL  # what the base should be doing by now
        self._reckoned = Pose(0.0, 0.0)
        self._moving_until = -math.inf
        self._history: deque[_Moment] = deque()

    def see_pose(self, pose: Pose, age: float = 0.0) -> None:
        """Takes a new measurement, made `age` seconds ago."""
        if not all(map(math.isfinite, pose)):
            return
        time = self._clock.now() - age
        if self.pose is not None:
            seconds = min(max(time - self._pose_time, 0.0), self._settings.pose_timeout)
            metres, radians = _apart(self.pose, pose)
            if (
                metres > _JUMP[0] + self._robot.max_speed * seconds
                or radians > _JUMP[1] + self._robot.max_turn_rate * seconds
            ):
                self._jumped_at = time
                self.forget_motion()
        self.pose, self._pose_time = pose, time
        self._pose_steady = self._clock.steady() - max(age, 0.0)
        if not self.is_in_doubt:
            self.believed_pose = pose

    def see_scan(self, scan: Scan, age: float = 0.0) -> None:
        self.scan = scan
        self._scan_time, self._scan_steady = (
            self._clock.now() - age,
            self._clock.steady() - max(age, 0.0),
        )

    @property
    def is_in_doubt(self) -> bool:
        """Whether the pose has lately jumped: a correction of localisation, or only a glitch."""
        return self._pose_time < self._jumped_at + _PROBATION

    def record(self, commanded: Velocity, seconds: float) -> None:
        """Notes the velocity that was asked of the base for the last `seconds`."""
        now = self._clock.now()
        self._velocity = self._robot.accelerated(self._velocity, commanded, seconds)
        if self._velocity != STILL:
            self._moving_until = now + _RESPONSE_DELAY
        self._reckoned = self._reckoned.driven(self._velocity, seconds)
        if self.pose is None or (self._history and self._history[-1].time >= self._pose_time):
            return
        self._history.append(_Moment(self._pose_time, self.pose, self._reckoned))
        if self._stirred is None or _exceeds(_apart(self._stirred.seen, self.pose), _STIRRED):
            self._stirred = self._history[-1]
        while self._history[0].time < self._pose_time - _OBEDIENCE_SPAN - _RESPONSE_DELAY:
            self._history.popleft()

    def forget_motion(self) -> None:
        """Starts the comparison with commands afresh: others may move an idle robot."""
        self._history.clear()
        self._stirred = None

    @property
    def velocity(self) -> Velocity:
        return self._velocity

    @property
    def problem(self) -> str:
        """Why it is unsafe to drive; empty if it isn't."""
        return self.base_problem or self.pose_problem or self._scan_problem

    @property
    def pose_problem(self) -> str:
        if self._clock.steady() - self._pose_steady <= self._settings.pose_timeout:
            return "the pose has jumped, and must settle" if self.is_in_doubt else ""
        return "the pose has gone stale" if self.pose else "no pose has arrived"

    @property
    def _scan_problem(self) -> str:
        age = self._clock.steady() - self._scan_steady
        if not self._settings.use_scan or age <= self._settings.scan_timeout:
            return ""
        return "the laser scan has gone stale" if self.scan else "no laser scan has arrived"

    @property
    def is_still(self) -> bool:
        """Whether the robot has come to rest, so that a route may start from its pose."""
        if self.pose is None or self._clock.now() < self._moving_until:
            return False
        if not self._history:
            return True
        return not _exceeds(_apart(self._ago(_STILL_SPAN).seen, self.pose), _STILL)

    @property
    def disobeys(self) -> bool:
        """Whether the robot isn't moving as commanded: overridden, stuck, or its pose frozen."""
        if self._stirred is None:
            return False
        seen = self._ago(_OBEDIENCE_SPAN).seen.relative(self._history[-1].seen)
        commanded = self._history[0].commanded.relative(self._ago(_RESPONSE_DELAY).commanded)
        unanswered = _apart(self._stirred.commanded, self._history[-1].commanded)
        return _exceeds(unanswered, _STALL) or _exceeds(_apart(seen, commanded), _STRAY)

    def pose_now(self, pose: Pose) -> Pose:
        """The latest pose, carried forward over its age."""
        return pose.driven(self._velocity, self._clock.now() - self._pose_time)

    def pose_at_scan(self, pose: Pose) -> Pose:
        """The latest pose, carried to the moment of the latest scan."""
        return pose.driven(self._velocity, self._scan_time - self._pose_time)

    def _ago(self, seconds: float) -> _Moment:
        since = self._history[-1].time - seconds
        return next(moment for moment in self._history if moment.time >= since)


def _apart(first: Pose, second: Pose) -> tuple[float, float]:
    return first.distance_to(second), abs(wrap_angle(second.yaw - first.yaw))


def _exceeds(apart: tuple[float, float], limits: tuple[float, float]) -> bool:
    return apart[0] > limits[0] or apart[1] > limits[1]
