"""Looks transforms up in tf."""

from typing import Any

from geometry_msgs.msg import TransformStamped
from rclpy.node import Node
from rclpy.time import Time


class Frames:
    """tf2 has no wheel, and a simulation needs none, so it is imported only when first asked."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._listener: Any = None

    def latest(self, target: str, source: str) -> TransformStamped:
        """Where `source` is in `target`. Raises LookupError, with the cause."""
        try:
            import tf2_ros
        except ImportError as error:
            raise LookupError(f"tf2_ros is needed to place {source} in {target}") from error
        if self._listener is None:
            self._listener = tf2_ros.TransformListener(tf2_ros.Buffer(), self._node)
        buffer = self._listener.buffer
        try:
            return buffer.lookup_transform(target, source, Time())
        except tf2_ros.TransformException as error:
            raise LookupError(f"tf has no transform from {target} to {source}") from error

    def clear(self) -> None:
        """After the clock jumps back, tf would take everything new for stale."""
        if self._listener:
            self._listener.buffer.clear()
