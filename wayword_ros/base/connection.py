"""All of the executor's links to the robot, as one."""

from collections.abc import Callable

from rclpy.node import Node

from wayword_core.geometry import Pose, Scan
from wayword_ros.base.fitting import Fitting
from wayword_ros.base.frames import Frames
from wayword_ros.base.pose_source import PoseSource
from wayword_ros.base.scan_source import ScanSource
from wayword_ros.base.tether import Tether
from wayword_ros.base.wheels import Wheels


class Connection:
    """Time-outs are in seconds. `see_pose` also gets each measurement's age, as does `see_scan`."""

    def __init__(
        self,
        node: Node,
        fitting: Fitting,
        see_pose: Callable[[Pose, float], None],
        pose_timeout: float,
    ) -> None:
        self._node, self._fitting, self._frames = node, fitting, Frames(node)
        self._ros_time = 0
        self.wheels = Wheels(node, fitting)
        self.tether = Tether(node, fitting.link_timeout)
        self.pose = PoseSource(node, fitting, self._frames, see_pose, pose_timeout)
        self._links: list[Tether | PoseSource | Wheels | ScanSource] = [
            self.tether,
            self.pose,
            self.wheels,
        ]

    @property
    def problem(self) -> str:
        """The first reason not to drive; empty if there is none."""
        return next(filter(None, (link.problem for link in self._links)), "")

    def add_laser(self, see_scan: Callable[[Scan, float], None], timeout: float) -> None:
        self._links.append(ScanSource(self._node, self._fitting, self._frames, see_scan, timeout))

    def look_around(self) -> None:
        """Call a few times a second, to notice a new base or a clock that has gone back."""
        self.wheels.look_for_base()
        earlier, self._ros_time = self._ros_time, self._node.get_clock().now().nanoseconds
        if self._ros_time < earlier:
            self._frames.clear()
