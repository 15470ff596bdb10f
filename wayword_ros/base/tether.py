"""Notices when a robot has lost its link to the machine that the operator uses."""

import math
import time

from rclpy.node import Node
from std_msgs.msg import Empty

from wayword_ros import qos


class Tether:
    """DDS takes many seconds to notice a lost peer, so the far nodes send a heartbeat."""

    def __init__(self, node: Node, timeout: float) -> None:
        self._timeout = timeout
        self._heard_at = -math.inf
        node.create_subscription(Empty, "heartbeat", self._hear, qos.SENSOR)

    @property
    def problem(self) -> str:
        is_cut = time.monotonic() > self._heard_at + self._timeout
        return "the link to the translator and the planner is down" if is_cut else ""

    def _hear(self, _: Empty) -> None:
        self._heard_at = time.monotonic()
