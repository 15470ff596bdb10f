"""Poses, velocities, laser scans and angles."""

import math
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Angle = TypeVar("Angle", float, Floats)


class Pose(NamedTuple):
    """A position in metres and a heading in radians, anticlockwise from the x axis."""

    x: float
    y: float
    yaw: float = 0.0

    def distance_to(self, other: "Pose") -> float:
        return math.hypot(other.x - self.x, other.y - self.y)

    def compose(self, local: "Pose") -> "Pose":
        """A pose given in this one's frame, in the frame that this one is given in."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return Pose(
            self.x + cos * local.x - sin * local.y,
            self.y + sin * local.x + cos * local.y,
            wrap_angle(self.yaw + local.yaw),
        )

    def relative(self, other: "Pose") -> "Pose":
        """`other` as seen from this pose: x ahead, y to the left. The inverse of `compose`."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        dx, dy = other.x - self.x, other.y - self.y
        return Pose(cos * dx + sin * dy, cos * dy - sin * dx, wrap_angle(other.yaw - self.yaw))

    def driven(self, velocity: "Velocity", seconds: float) -> "Pose":
        """Where the arc of a constant velocity ends."""
        half_turn = velocity.turn_rate * seconds / 2
        chord = velocity.speed * seconds * (math.sin(half_turn) / half_turn if half_turn else 1.0)
        along = Pose(chord * math.cos(half_turn), chord * math.sin(half_turn), 2 * half_turn)
        return self.compose(along)


class Velocity(NamedTuple):
    """A differential drive's forward speed (m/s) and turn rate (rad/s)."""

    speed: float = 0.0
    turn_rate: float = 0.0


STILL = Velocity()


@dataclass(frozen=True, eq=False)
class Scan:
    """One sweep of a laser at `mount`, an (x, y) in metres on the robot.

    `angles` are radians from straight ahead. A range is in metres: infinite where the beam met
    nothing, and NaN where it tells nothing.
    """

    angles: Floats
    ranges: Floats
    mount: tuple[float, float] = (0.0, 0.0)

    def hits(self, robot: Pose, reach: float) -> Floats:
        """The (N, 2) points struck within `reach` metres, were the robot at this pose."""
        near = self.ranges <= reach
        x, y, yaw = robot.compose(Pose(*self.mount))
        bearings, ranges = self.angles[near] + yaw, self.ranges[near]
        return np.column_stack([x + ranges * np.cos(bearings), y + ranges * np.sin(bearings)])


def clamp(value: float, limit: float) -> float:
    """The nearest number between -limit and limit."""
    return max(-limit, min(limit, value))


def wrap_angle(angle: Angle) -> Angle:
    """The same direction in [-pi, pi)."""
    return (angle + math.pi) % math.tau - math.pi
