"""Notices when a robot has lost its link to the machine that the operator uses."""

import math
import time

from rclpy.node import Node
from std_msgs.msg import Empty

from wayword_ros import qos

_BACKLOG_TIME = 4.0  # seconds in which DDS delivers what was sent while the link was down


class Tether:
    """DDS takes many seconds to notice a lost peer, so the far nodes send a heartbeat.

    A `timeout` of 0 seconds means that there is no link to lose.
    """

    def __init__(self, node: Node, timeout: float) -> None:
        self._timeout = timeout
        self._heard_at: float | None = None
        self._mended_at = -math.inf
        if timeout:
            node.create_subscription(Empty, "heartbeat", self._hear, qos.SENSOR)

    @property
    def was_cut(self) -> bool:
        """Whether a command that arrives now may be an old one, or a "stop" may be on its way."""
        now = time.monotonic()
        is_silent = self._heard_at is not None and now > self._heard_at + self._timeout
        return is_silent or now < self._mended_at + _BACKLOG_TIME

    @property
    def problem(self) -> str:
        is_down = self._timeout and (self._heard_at is None or self.was_cut)
        return (
            "the link to the translator and the planner is down, or only just back"
            if is_down
            else ""
        )

    def _hear(self, _: Empty) -> None:
        now = time.monotonic()
        if self._heard_at is not None and now > self._heard_at + self._timeout:
            self._mended_at = now
        self._heard_at = now
