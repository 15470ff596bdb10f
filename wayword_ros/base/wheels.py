"""Sends velocities in whichever type the base subscribes to."""

from geometry_msgs.msg import Twist, TwistStamped
from rclpy.node import Node
from rclpy.publisher import Publisher

from wayword_core.geometry import Velocity
from wayword_ros import qos
from wayword_ros.base.fitting import Fitting

_TYPES = {"twist": Twist, "twist_stamped": TwistStamped}
_NAMES = {f"geometry_msgs/msg/{kind.__name__}": name for name, kind in _TYPES.items()}


class Wheels:
    """`problem` is why no velocity should be sent. A mismatch of types is otherwise silent."""

    def __init__(self, node: Node, fitting: Fitting) -> None:
        self._node, self._fitting = node, fitting
        self._topic = node.resolve_topic_name(fitting.cmd_vel_topic)
        self._publisher: Publisher | None = None
        self.problem = ""
        if fitting.cmd_vel_type != "auto":
            self._advertise(fitting.cmd_vel_type)
        self.look_for_base()

    def look_for_base(self) -> None:
        subscribers = self._node.get_subscriptions_info_by_topic(self._topic)
        wanted = {_NAMES[s.topic_type] for s in subscribers if s.topic_type in _NAMES}
        forced = self._fitting.cmd_vel_type
        if not self._fitting.simulated and self._node.count_publishers("sim/odom"):
            self.problem = (
                "a simulation shares this namespace, and so my commands; end it, or give it another"
            )
        elif not wanted:
            self.problem = f"nobody listens on {self._topic}"
        elif forced == "auto" and len(wanted) > 1:
            self.problem = f"{self._topic} has subscribers of both types; set cmd_vel_type"
        elif forced != "auto" and forced not in wanted:
            self.problem = f"cmd_vel_type is {forced}, but {self._topic} takes {wanted.pop()}"
        else:
            publisher = self._advertise(wanted.pop() if forced == "auto" else forced)
            connected = publisher.get_subscription_count() > 0
            self.problem = "" if connected else f"no subscriber of {self._topic} is connected"

    def send(self, velocity: Velocity) -> None:
        if self._publisher is None:
            return
        message = self._publisher.msg_type()
        twist = getattr(message, "twist", message)
        twist.linear.x, twist.angular.z = map(float, velocity)
        if isinstance(message, TwistStamped):
            message.header.stamp = self._node.get_clock().now().to_msg()
            message.header.frame_id = self._fitting.base_frame
        self._publisher.publish(message)

    def _advertise(self, name: str) -> Publisher:
        if self._publisher and self._publisher.msg_type is not _TYPES[name]:
            self._node.destroy_publisher(self._publisher)
            self._publisher = None
        if self._publisher is None:
            topic = self._fitting.cmd_vel_topic
            self._publisher = self._node.create_publisher(_TYPES[name], topic, qos.STREAM)
        return self._publisher
