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
_STALL = (0.12, 0.4)  # metres and radians commanded, of which a quarter must be seen
_STRAY = (0.35, 0.8)  # metres and radians between what was commanded and what was seen


class _Moment(NamedTuple):
    time: float
    seen: Pose
    commanded: Pose  # dead reckoning from the velocities sent


class Senses:
    """`pose` is the latest seen. `base_problem` is for whoever connects the base to fill in."""

    def __init__(self, robot: Robot, settings: Settings, clock: Clock) -> None:
        self.pose: Pose | None = None
        self.scan: Scan | None = None
        self.base_problem = ""
        self._robot, self._settings, self._clock = robot, settings, clock
        self._pose_time = self._scan_time = 0.0  # the robot's clock
        self._pose_steady = self._scan_steady = -math.inf
        self._jumped = False
        self._velocity = STILL  # what the base should be doing by now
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
            self._jumped |= (
                metres > _JUMP[0] + self._robot.max_speed * seconds
                or radians > _JUMP[1] + self._robot.max_turn_rate * seconds
            )
        self.pose, self._pose_time, self._pose_steady = pose, time, self._clock.steady() - age

    def see_scan(self, scan: Scan, age: float = 0.0) -> None:
        self.scan = scan
        self._scan_time, self._scan_steady = self._clock.now() - age, self._clock.steady() - age

    def take_jump(self) -> bool:
        """Whether the pose has jumped since the last call, as when localisation corrects itself."""
        jumped, self._jumped = self._jumped, False
        if jumped:
            self._history.clear()
        return jumped

    def record(self, commanded: Velocity, seconds: float) -> None:
        """Notes the velocity that was asked of the base for the last `seconds`."""
        now = self._clock.now()
        self._velocity = self._robot.accelerated(self._velocity, commanded, seconds)
        if self._velocity != STILL:
            self._moving_until = now + _RESPONSE_DELAY
        if self.pose is None or seconds <= 0:
            return
        reckoned = self._history[-1].commanded if self._history else self.pose
        self._history.append(_Moment(now, self.pose, reckoned.driven(self._velocity, seconds)))
        while self._history[0].time < now - _OBEDIENCE_SPAN - _RESPONSE_DELAY:
            self._history.popleft()

    def forget_motion(self) -> None:
        """Starts the comparison with commands afresh: others may move an idle robot."""
        self._history.clear()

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
            return ""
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
        metres, radians = _apart(self._ago(_STILL_SPAN).seen, self.pose)
        return metres < _STILL[0] and radians < _STILL[1]

    @property
    def disobeys(self) -> bool:
        """Whether the robot isn't moving as commanded: overridden, stuck, or its pose frozen."""
        if not self._history:
            return False
        seen = self._ago(_OBEDIENCE_SPAN).seen.relative(self._history[-1].seen)
        commanded = self._history[0].commanded.relative(self._ago(_RESPONSE_DELAY).commanded)
        origin = Pose(0.0, 0.0)
        measures = zip(_apart(origin, seen), _apart(origin, commanded), _STALL, strict=True)
        stalled = any(asked > least and done < asked / 4 for done, asked, least in measures)
        metres, radians = _apart(seen, commanded)
        return stalled or metres > _STRAY[0] or radians > _STRAY[1]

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
