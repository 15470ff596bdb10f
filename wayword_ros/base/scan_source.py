"""The laser's scans, in the robot's frame."""

import math
from collections.abc import Callable

import numpy as np
from geometry_msgs.msg import Transform
from rclpy.node import Node
from sensor_msgs.msg import LaserScan

from wayword_core.geometry import Scan
from wayword_ros import qos
from wayword_ros.base.fitting import Fitting
from wayword_ros.base.frames import Frames
from wayword_ros.base.stamps import StampJudge
from wayword_ros.convert.motion import transform_to_pose


class ScanSource:
    """Calls `deliver(scan, age in seconds)` for each new scan that shows anything."""

    def __init__(
        self,
        node: Node,
        fitting: Fitting,
        frames: Frames,
        deliver: Callable[[Scan, float], None],
        timeout: float,
    ) -> None:
        self._base_frame, self._frames, self._deliver = fitting.base_frame, frames, deliver
        self._stamps = StampJudge(node, "laser scan", timeout)
        self._fault = ""
        node.create_subscription(LaserScan, fitting.scan_topic, self._hear, qos.SENSOR)

    @property
    def problem(self) -> str:
        return self._fault or self._stamps.problem

    def _hear(self, message: LaserScan) -> None:
        frame, mount = message.header.frame_id.lstrip("/"), Transform()
        try:
            if frame != self._base_frame:
                mount = self._frames.latest(self._base_frame, frame).transform
        except LookupError as error:
            self._fault = f"the laser can't be placed: {error}"
            return
        scan = to_scan(message, mount)
        self._fault = "the laser gives no valid range" if np.isnan(scan.ranges).all() else ""
        age = self._stamps.age_if_new(message.header.stamp)
        if age is not None and not self._fault:
            self._deliver(scan, age)


def to_scan(message: LaserScan, mount: Transform) -> Scan:
    """Follows REP 117. Drivers that report "no return" as 0 tell nothing about that beam."""
    ranges = np.array(message.ranges, dtype=np.float64)
    too_close = np.isneginf(ranges)
    ranges[(ranges < message.range_min) | (ranges == 0)] = math.nan
    ranges[too_close] = message.range_min
    ranges[ranges >= message.range_max] = math.inf
    angles = message.angle_min + message.angle_increment * np.arange(len(ranges))
    is_upside_down = mount.rotation.x**2 + mount.rotation.y**2 > 0.5
    x, y, yaw = transform_to_pose(mount)
    return Scan(yaw - angles if is_upside_down else yaw + angles, ranges, (x, y))
