"""A base on ROS with real robots' awkward habits."""

from geometry_msgs.msg import PoseStamped, Twist, TwistStamped
from rclpy.time import Time
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import LaserScan
from std_msgs.msg import Header

from robot_sim import laser
from robot_sim.robot import STEP, SimulatedRobot
from wayword_core.geometry import Velocity
from wayword_core.world import load_world
from wayword_ros import qos
from wayword_ros.convert import motion


class Base:
    """Best effort only, and it keeps its last velocity for ever."""

    def __init__(self, node, kind=TwistStamped, sim_time=False):
        self.robot = SimulatedRobot(load_world())
        self.heard, self.frame, self.clock_error, self.is_running = [], "map", 0.0, True
        self.frozen_pose = None
        self._node = node
        self._pose = node.create_publisher(PoseStamped, "pose", qos.SENSOR)
        self._scan = node.create_publisher(LaserScan, "scan", qos.SENSOR)
        self._clock = node.create_publisher(Clock, "/clock", qos.STREAM) if sim_time else None
        if kind:
            self.listen(kind)
        node.create_timer(STEP, self._step)

    def listen(self, kind):
        self._node.create_subscription(kind, "cmd_vel", self.heard.append, qos.SENSOR)

    @property
    def commanded(self):
        twist = getattr(self.heard[-1], "twist", self.heard[-1]) if self.heard else Twist()
        return Velocity(twist.linear.x, twist.angular.z)

    def _step(self):
        if not self.is_running:
            return
        self.robot.command(self.commanded)
        self.robot.step()
        now = self.robot.time if self._clock else self._node.get_clock().now().nanoseconds * 1e-9
        stamp = Time(nanoseconds=int(1e9 * (now + self.clock_error))).to_msg()
        if self._clock:
            self._clock.publish(Clock(clock=stamp))
        pose = motion.from_pose(self.frozen_pose or self.robot.pose)
        self._pose.publish(PoseStamped(header=Header(stamp=stamp, frame_id=self.frame), pose=pose))
        scan = LaserScan(header=Header(stamp=stamp, frame_id="base_link"), range_max=8.0)
        scan.angle_min, scan.angle_increment = laser.ANGLES[0], laser.ANGLES[1] - laser.ANGLES[0]
        scan.ranges = self.robot.scan().ranges.clip(max=8.0).tolist()
        self._scan.publish(scan)
