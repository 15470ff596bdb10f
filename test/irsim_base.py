"""A TurtleBot-like base in IR-SIM: TwistStamped in; a scan, and tf with drifting odometry, out."""

import math

import irsim
import numpy as np
import yaml
from geometry_msgs.msg import TransformStamped, TwistStamped
from sensor_msgs.msg import LaserScan
from tf2_ros import StaticTransformBroadcaster, TransformBroadcaster

from wayword_core.geometry import Pose, Velocity
from wayword_ros import qos
from wayword_ros.convert.motion import from_pose

STEP = 0.05
LASER = Pose(0.08, 0.0, math.pi)  # ahead of the axle, facing backwards
STEPS_PER_CORRECTION = 20


class IrSimBase:
    """`path` is the truth. Localisation corrects the odometry's drift once a second."""

    def __init__(self, node, folder, start, boxes):
        lidar = {
            "name": "lidar2d",
            "range_min": 0.12,
            "range_max": 3.5,
            "angle_range": 6.26,
            "number": 180,
        }
        robot = {
            "kinematics": {"name": "diff"},
            "shape": {"name": "circle", "radius": 0.2},
            "state": list(start),
            "vel_max": [0.5, 1.5],
            "vel_min": [-0.5, -1.5],
            "acce": [1.0, 3.0],
            "sensors": [{**lidar, "offset": list(LASER), "noise": True, "std": 0.01}],
        }
        obstacles = [
            {"shape": {"name": "rectangle", "length": length, "width": width}, "state": [x, y, 0]}
            for x, y, length, width in boxes
        ]
        scene = {
            "world": {"height": 10, "width": 10, "step_time": STEP},
            "robot": robot,
            "obstacle": obstacles,
        }
        (folder / "irsim.yaml").write_text(yaml.safe_dump(scene))
        self.env = irsim.make(
            str(folder / "irsim.yaml"),
            display=False,
            disable_all_plot=True,
            log_level="ERROR",
            seed=0,
        )
        self.path, self.odometry, self.has_collided = [start], Pose(0.0, 0.0), False
        self._node, self._velocity, self._correction = node, Velocity(), start
        self._tf, self._static = TransformBroadcaster(node), StaticTransformBroadcaster(node)
        self._static.sendTransform(self._transform("base_link", "laser", LASER))
        self._scan = node.create_publisher(LaserScan, "scan", qos.SENSOR)
        node.create_subscription(TwistStamped, "cmd_vel", self._hear, 10)
        node.create_timer(STEP, self._step)

    def _hear(self, message):
        self._velocity = Velocity(message.twist.linear.x, message.twist.angular.z)

    def _step(self):
        self.env.step(np.array(self._velocity).reshape(2, 1))
        self.has_collided |= self.env.robot.collision
        truth = Pose(*self.env.get_robot_state()[:3, 0].tolist())
        moved = self.path[-1].relative(truth)
        self.odometry = self.odometry.compose(
            Pose(1.04 * moved.x, moved.y, moved.yaw + 0.04 * moved.x)
        )
        self.path.append(truth)
        if len(self.path) % STEPS_PER_CORRECTION == 0:
            self._correction = truth.compose(self.odometry.relative(Pose(0.0, 0.0)))
        chain = [("map", "odom", self._correction), ("odom", "base_link", self.odometry)]
        self._tf.sendTransform([self._transform(*link) for link in chain])
        measured = self.env.get_lidar_scan()
        fields = ("angle_min", "angle_max", "angle_increment", "range_min", "range_max")
        scan = LaserScan(**{field: float(measured[field]) for field in fields})
        scan.header.stamp, scan.header.frame_id = self._node.get_clock().now().to_msg(), "laser"
        scan.ranges = [float(metres) for metres in measured["ranges"]]
        self._scan.publish(scan)

    def _transform(self, parent, child, pose):
        message = TransformStamped(child_frame_id=child)
        message.header.stamp, message.header.frame_id = (
            self._node.get_clock().now().to_msg(),
            parent,
        )
        message.transform.translation.x, message.transform.translation.y = map(float, pose[:2])
        message.transform.rotation = from_pose(pose).orientation
        return message
