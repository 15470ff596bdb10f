"""The deadline and the cancellation that every long loop consults."""

import math
import time
from collections.abc import Callable

from wayword_core.errors import TimedOut


def never() -> bool:
    return False


class Budget:
    def __init__(self, seconds: float = math.inf, cancelled: Callable[[], bool] = never) -> None:
        self._seconds, self._cancelled = seconds, cancelled
        self._end = time.monotonic() + seconds

    @property
    def is_half_spent(self) -> bool:
        return self._end - time.monotonic() < self._seconds / 2

    def check(self) -> None:
        """Raise TimedOut if planning must stop."""
        if self._cancelled():
            raise TimedOut("planning was cancelled")
        if time.monotonic() >= self._end:
            raise TimedOut(f"I found no route in {self._seconds:g} s of looking")
