"""What the executor tells the outside about itself."""

from dataclasses import dataclass
from enum import Enum

from wayword_core.formula import TRUE, Formula
from wayword_core.geometry import Pose


class Activity(str, Enum):
    STARTING = "starting"
    IDLE = "idle"
    CONFIRMING = "confirming"
    PLANNING = "planning"
    DRIVING = "driving"
    WAITING = "waiting"
    PAUSED = "paused"


@dataclass(frozen=True)
class State:
    """The running mission, or else the last one. `problem` is why the robot can't drive.

    `rules` are the standing rules in English, and `rules_formula` is what remains of them all.
    """

    activity: Activity = Activity.STARTING
    mission_number: int = 0
    text: str = ""
    readback: str = ""
    formula: Formula = TRUE
    remaining: Formula = TRUE
    remaining_readback: str = ""
    here: Pose | None = None
    rules: tuple[str, ...] = ()
    rules_formula: Formula = TRUE
    problem: str = ""
    corners: tuple[tuple[float, float], ...] = ()  # clicked, for a place that is yet to be named
