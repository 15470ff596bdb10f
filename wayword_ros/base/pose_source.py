"""The robot's pose in the map frame, from tf or from a topic."""

from collections.abc import Callable

from geometry_msgs.msg import PoseStamped, PoseWithCovarianceStamped
from nav_msgs.msg import Odometry
from rclpy.node import Node
from rclpy.subscription import Subscription

from wayword_core.geometry import Pose
from wayword_ros import qos
from wayword_ros.base.fitting import Fitting
from wayword_ros.base.frames import Frames
from wayword_ros.base.stamps import StampJudge
from wayword_ros.convert.motion import to_pose, transform_to_pose

_TYPES = {
    "nav_msgs/msg/Odometry": Odometry,
    "geometry_msgs/msg/PoseStamped": PoseStamped,
    "geometry_msgs/msg/PoseWithCovarianceStamped": PoseWithCovarianceStamped,
}


class PoseSource:
    """Calls `deliver(pose, age in seconds)` once for each new measurement."""

    def __init__(
        self,
        node: Node,
        fitting: Fitting,
        frames: Frames,
        deliver: Callable[[Pose, float], None],
        timeout: float,
    ) -> None:
        self._node, self._fitting, self._frames, self._deliver = node, fitting, frames, deliver
        self._stamps = StampJudge(node, "pose", timeout)
        self._subscription: Subscription | None = None
        self._fault = ""

    @property
    def problem(self) -> str:
        return self._fault or self._stamps.problem

    def poll(self) -> None:
        """Call before each control step."""
        if not self._fitting.pose_topic:
            self._read_tf()
        elif self._subscription is None:
            self._subscribe()

    def _read_tf(self) -> None:
        try:
            found = self._frames.latest(self._fitting.map_frame, self._fitting.base_frame)
        except LookupError as error:
            self._fault = f"there is no pose: {error}"
            return
        self._fault = ""
        if (age := self._stamps.age_if_new(found.header.stamp)) is not None:
            self._deliver(transform_to_pose(found.transform), age)

    def _subscribe(self) -> None:
        topic = self._node.resolve_topic_name(self._fitting.pose_topic)
        offered = [info.topic_type for info in self._node.get_publishers_info_by_topic(topic)]
        kind = next((_TYPES[name] for name in offered if name in _TYPES), None)
        self._fault = "" if kind else f"there is no pose: nobody publishes one on {topic}"
        if kind:
            topic = self._fitting.pose_topic
            self._subscription = self._node.create_subscription(kind, topic, self._hear, qos.SENSOR)

    def _hear(self, message: Odometry | PoseStamped | PoseWithCovarianceStamped) -> None:
        frame, wanted = message.header.frame_id.lstrip("/"), self._fitting.map_frame
        self._fault = (
            "" if frame == wanted else f"the pose is in the frame {frame!r}, not {wanted!r}"
        )
        age = self._stamps.age_if_new(message.header.stamp)
        if age is not None and not self._fault:
            self._deliver(to_pose(getattr(message.pose, "pose", message.pose)), age)
