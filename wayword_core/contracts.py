"""What the stages hand to each other, in process and over ROS alike."""

from dataclasses import dataclass
from enum import Enum

from wayword_core.formula import Formula
from wayword_core.geometry import Pose
from wayword_core.trajectory import Trajectory


class Intent(str, Enum):
    """What a command asks the executor to do with its formula."""

    MISSION = "mission"
    RULE = "rule"
    LIFT = "lift"
    EXTEND = "extend"


class Method(str, Enum):
    """Which planner to use: ours, or the first paper's ascent from random starts."""

    DEFAULT = "default"
    PAPER = "paper"


@dataclass(frozen=True)
class Translation:
    """What a command means. `confidence` runs from 0 to 1."""

    text: str
    formula: Formula
    intent: Intent
    readback: str
    confidence: float


@dataclass(frozen=True)
class PlanRequest:
    """A formula to satisfy from `start`, within `time_limit` seconds of planning.

    `here` is where the robot stood when it was told; it defaults to `start`. `obstacles` are
    points that the laser has seen and the map lacks.
    """

    formula: Formula
    start: Pose
    here: Pose | None = None
    time_limit: float = 10.0
    obstacles: tuple[tuple[float, float], ...] = ()


@dataclass(frozen=True)
class Plan:
    """A verified trajectory with its RSTL score, and other candidates for display.

    `note` is anything the operator should hear, such as that the robot starts in a forbidden place.
    """

    trajectory: Trajectory
    alternatives: tuple[Trajectory, ...]
    log_odds: float
    note: str = ""
