"""Judges a sensor's time stamps."""

from builtin_interfaces.msg import Time
from rclpy.node import Node


class StampJudge:
    """`problem` is set while new stamps are more than `tolerance` seconds from our clock."""

    def __init__(self, node: Node, sensor: str, tolerance: float) -> None:
        self.problem = ""
        self._node, self._sensor, self._tolerance = node, sensor, tolerance
        self._last: float | None = None

    def age_if_new(self, stamp: Time) -> float | None:
        """Seconds since the stamp; None for a repeated measurement, or one from another clock."""
        seconds = stamp.sec + stamp.nanosec * 1e-9
        is_repeat, self._last = seconds == self._last, seconds
        if is_repeat:
            return None
        age: float = self._node.get_clock().now().nanoseconds * 1e-9 - seconds
        if abs(age) <= self._tolerance:
            self.problem = ""
            return age
        self.problem = (
            f"the {self._sensor} is stamped over {self._tolerance:g} s in the"
            f" {'past' if age > 0 else 'future'}: it is late, or the clocks are mismatched;"
            " synchronise them, or check use_sim_time"
        )
        return None
