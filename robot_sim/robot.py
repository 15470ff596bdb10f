"""The simulated robot."""

import math
from collections.abc import Mapping

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from robot_sim import laser
from wayword_core.errors import InputError
from wayword_core.geometry import STILL, Floats, Pose, Scan, Velocity, wrap_angle
from wayword_core.world import World

STEP = 0.05  # seconds
STEPS_PER_SCAN = 2
VELOCITY_TIMEOUT = 0.5  # seconds without a command, after which the base brakes
_TOUCH = 1e-6  # metres


class Noise(BaseModel):
    """Standard deviations. Each field is also a ROS parameter."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    position_noise: float = Field(
        default=0.0, ge=0.0, le=1.0, description="Metres, in each reported pose."
    )
    heading_noise: float = Field(
        default=0.0, ge=0.0, le=1.0, description="Radians, in each reported pose."
    )
    wheel_noise: float = Field(
        default=0.0, ge=0.0, le=1.0, description="Share of each wheel's speed."
    )
    range_noise: float = Field(
        default=0.0, ge=0.0, le=1.0, description="Metres, in each laser range."
    )
    seed: int = Field(default=0, ge=0, le=2**31, description="Seeds all the noise.")


class SimulatedRobot:
    """A round differential-drive base, with limits on speed and acceleration, that walls stop.

    `pose` is the truth. `obstacles` are discs (x, y, radius, in metres) that the map lacks; they
    may be changed at any time. `collisions` counts the steps in which the body hit something.
    """

    def __init__(self, world: World, noise: Noise | None = None) -> None:
        self.time = 0.0
        self.pose = world.start
        self.velocity = STILL
        self.collisions = 0
        self.obstacles: dict[str, tuple[float, float, float]] = {}
        self._world = world
        self._noise = noise or Noise()
        self._random = np.random.default_rng(self._noise.seed)
        self._command, self._commanded_at = STILL, -math.inf
        self._steps = 0
        self._known_clear = (self.pose, self._gap_to_map(self.pose))
        if self._known_clear[1] < -_TOUCH:
            raise InputError("start: the world needs one where the simulated robot fits")

    @property
    def command_age(self) -> float:
        """Seconds since the last command."""
        return self.time - self._commanded_at

    @property
    def scan_is_due(self) -> bool:
        return self._steps % STEPS_PER_SCAN == 0

    def command(self, velocity: Velocity) -> None:
        self._command = velocity if all(map(math.isfinite, velocity)) else STILL
        self._commanded_at = self.time

    def step(self) -> None:
        """Advances by STEP seconds."""
        wanted = self._command if self.command_age < VELOCITY_TIMEOUT else STILL
        before, self.velocity = (
            self.velocity,
            self._world.robot.accelerated(self.velocity, wanted, STEP),
        )
        self._steps += 1
        self.time = self._steps * STEP
        if before == self.velocity == STILL:
            return
        mean = Velocity(*((old + new) / 2 for old, new in zip(before, self.velocity, strict=True)))
        moved = self.pose.driven(self._slipped(mean), STEP)
        if self._collides(moved):
            self.collisions += 1
            self.velocity = STILL
        else:
            self.pose = moved

    def odometry(self) -> Pose:
        """The pose as reported, in the map frame."""
        noise = self._noise
        spread = (noise.position_noise, noise.position_noise, noise.heading_noise)
        x, y, yaw = self._random.normal(self.pose, spread).tolist() if any(spread) else self.pose
        return Pose(x, y, wrap_angle(yaw))

    def scan(self) -> Scan:
        ranges = laser.measure(self._world.map, _discs(self.obstacles), self.pose)
        if self._noise.range_noise:
            ranges += self._random.normal(0.0, self._noise.range_noise, len(ranges))
        return Scan(laser.ANGLES, np.maximum(ranges, 0.0))

    def _slipped(self, velocity: Velocity) -> Velocity:
        if not self._noise.wheel_noise:
            return velocity
        half_track = 0.8 * self._world.robot.radius
        wheels = velocity.speed + np.array([-1, 1]) * velocity.turn_rate * half_track
        left, right = (wheels * self._random.normal(1.0, self._noise.wheel_noise, 2)).tolist()
        return Velocity((left + right) / 2, (right - left) / (2 * half_track))

    def _collides(self, moved: Pose) -> bool:
        for x, y, radius in self.obstacles.values():
            # An obstacle dropped onto the robot must not trap it.
            limit = min(radius + self._world.robot.radius, self.pose.distance_to(Pose(x, y)))
            if moved.distance_to(Pose(x, y)) < limit - _TOUCH:
                return True
        centre, gap = self._known_clear
        if moved.distance_to(centre) < gap:
            return False
        self._known_clear = (moved, self._gap_to_map(moved))
        return self._known_clear[1] < -_TOUCH

    def _gap_to_map(self, pose: Pose) -> float:
        return self._world.map.clearance(pose.x, pose.y) - self._world.robot.radius


def _discs(obstacles: Mapping[str, tuple[float, float, float]]) -> Floats:
    return np.array(list(obstacles.values())).reshape(-1, 3)
