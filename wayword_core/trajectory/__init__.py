"""Timed paths, and the checker that proves one against a formula and a world."""

from wayword_core.trajectory.checker import Checker
from wayword_core.trajectory.rows import Trajectory

__all__ = ["Checker", "Trajectory"]
