"""Poses and angles in the map frame."""

import math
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


class Velocity(NamedTuple):
    """A differential drive's forward speed (m/s) and turn rate (rad/s)."""

    speed: float = 0.0
    turn_rate: float = 0.0


def wrap_angle(angle: Angle) -> Angle:
    """The same direction in [-pi, pi)."""
    return (angle + math.pi) % math.tau - math.pi
