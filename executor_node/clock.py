"""The executor's two kinds of time."""

from collections.abc import Callable

_LARGEST_STEP = 5.0  # seconds; more is the clock being set, not time passing


class Clock:
    """Motion and deadlines run on the robot's time, which a simulator may slow, pause or reset.

    Watchdogs run on `steady` time, which nothing can. Both are in seconds.
    """

    def __init__(self, robot: Callable[[], float], steady: Callable[[], float]) -> None:
        self.steady = steady
        self._robot = robot
        self._readings = (robot(), steady())
        self._elapsed = 0.0

    def now(self) -> float:
        """The robot's time since this clock was made, with jumps taken out."""
        robot, steady = self._robot(), self.steady()
        step = robot - self._readings[0]
        self._elapsed += step if 0 <= step <= _LARGEST_STEP else steady - self._readings[1]
        self._readings = (robot, steady)
        return self._elapsed
