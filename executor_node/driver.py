"""Drives one trajectory, for as long as that is safe."""

import math
from enum import Enum, auto

from executor_node.context import Context
from executor_node.follower import Follower
from executor_node.monitor import Monitor
from wayword_core.geometry import Pose, Velocity
from wayword_core.trajectory import Trajectory

_MAX_DRIFT = 0.6  # of the robot's radius
_REACTION = 0.2  # seconds from a hazard appearing to the brakes acting
_BRAKING_SHARE = 0.6  # of the base's acceleration, for slowing down before an obstacle
_LOOK_AHEAD = 1.0  # metres of path, beyond the stopping distance, that must be clear
_CREEP = 0.03  # m/s; held to less than this, the robot is not getting past
_HELD_UP_FOR = 1.0  # seconds


class Interruption(Enum):
    ARRIVED = auto()
    OFF_COURSE = auto()
    OBSTRUCTED = auto()
    OVERRIDDEN = auto()


class Driver:
    def __init__(self, context: Context, trajectory: Trajectory, goal: Monitor) -> None:
        self._context = context
        self._goal = goal
        self._robot = context.world.robot
        self._slow_places = {
            name: place.max_speed for name, place in context.world.places.items() if place.max_speed
        }
        self._held_up = 0.0
        self._wanted = Velocity()
        self.follower = Follower(trajectory, self._robot, context.settings.control_period)
        context.senses.forget_motion()

    def drive(self, seen: Pose, seconds: float) -> Velocity | Interruption:
        """The next velocity, or why this trajectory must be given up."""
        senses, obstacles = self._context.senses, self._context.obstacles
        pose = senses.pose_now(seen)
        if senses.disobeys:
            return Interruption.OVERRIDDEN
        safe_speed = self._safe_speed(pose)
        velocity = self.follower.steer(pose, seconds, min(safe_speed, self._speed_limit(pose)))
        if velocity.speed or safe_speed > _CREEP:
            self._wanted = velocity
        if self.follower.has_arrived or 0 < self._context.settings.laps <= self.follower.laps:
            return Interruption.ARRIVED
        if self.follower.drift(pose) > _MAX_DRIFT * self._robot.radius or self._trespasses(pose):
            return Interruption.OFF_COURSE
        self._held_up = self._held_up + seconds if safe_speed <= _CREEP else 0.0
        if self._held_up > _HELD_UP_FOR:
            # Whatever is in the way may be close enough to a wall to have passed for it.
            obstacles.remember(obstacles.within(pose, 0.15))
            return Interruption.OBSTRUCTED
        reach = _LOOK_AHEAD + self._stopping_distance(self._robot.max_speed)
        if len(obstacles.points) and obstacles.block(self.follower.ahead(reach)):
            return Interruption.OBSTRUCTED
        return velocity

    def _speed_limit(self, pose: Pose) -> float:
        inside = self._context.world.labels_at(pose.x, pose.y, self._slow_places)
        return min((self._slow_places[name] for name in inside), default=math.inf)

    def _safe_speed(self, pose: Pose) -> float:
        """The speed from which the robot could still stop short of what the laser sees."""
        braking = _BRAKING_SHARE * self._robot.max_acceleration
        speed = self._robot.max_speed
        horizon = speed * _REACTION + speed**2 / (2 * braking)
        free = self._context.obstacles.free_run(pose, self._wanted, horizon)
        return math.sqrt((braking * _REACTION) ** 2 + 2 * braking * free) - braking * _REACTION

    def _trespasses(self, pose: Pose) -> bool:
        """Whether the robot would enter a forbidden place if it braked any later than now."""
        velocity = self._context.senses.velocity
        if velocity.speed == 0:
            return False
        seconds = self._stopping_distance(abs(velocity.speed)) / abs(velocity.speed)
        arc = [pose.driven(velocity, seconds * share) for share in (0.25, 0.5, 0.75, 1.0)]
        keepout = self._context.world.keepout
        if keepout and keepout.is_blocked(arc[-1][:2]) > keepout.is_blocked(pose[:2]):
            return True
        monitors = [self._goal, *(rule.monitor for rule in self._context.rulebook.rules)]
        return not all(monitor.allows(arc) for monitor in monitors)

    def _stopping_distance(self, speed: float) -> float:
        reaction = 2 * self._context.settings.control_period
        return speed * reaction + speed**2 / (2 * self._robot.max_acceleration)
