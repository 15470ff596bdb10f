"""The simulator node. All its topics are under sim/, so that no real base can be mixed up in it."""

import array
import time

import numpy as np
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Twist
from nav_msgs.msg import OccupancyGrid, Odometry
from pydantic import BaseModel, Field
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import LaserScan
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray
from wayword import srv

from robot_sim import laser
from robot_sim.robot import STEP, Noise, SimulatedRobot
from wayword_core.errors import Status
from wayword_core.geometry import STILL, Pose, Velocity
from wayword_core.world import DEFAULT_WORLD, load_world
from wayword_ros import qos
from wayword_ros.convert import motion, reports, worlds
from wayword_ros.startup import WaywordNode, spin

_MAP_FRAME, _BASE_FRAME = "map", "base_link"
_OBSTACLE_COLOUR = ColorRGBA(r=0.55, g=0.33, b=0.15, a=1.0)


class Scenario(BaseModel):
    world: str = Field(default="", description="The world file; empty for the bundled one.")
    speed: float = Field(default=1.0, ge=0.1, le=50.0, description="Times faster than real time.")


class SimulatorNode(WaywordNode):
    def __init__(self) -> None:
        super().__init__("robot_sim")
        scenario = self.read_parameters(Scenario)
        world = load_world(scenario.world or DEFAULT_WORLD)
        self._robot = SimulatedRobot(world, self.read_parameters(Noise))
        self._robot.scan()  # loads its kernel before time starts
        self._epoch = time.time_ns()
        self._commanded_at = 0.0
        self._was_colliding = False
        self._clock_out = self.create_publisher(Clock, "sim/clock", qos.STREAM)
        self._odometry = self.create_publisher(Odometry, "sim/odom", 50)
        self._scan = self.create_publisher(LaserScan, "sim/scan", qos.STREAM)
        self._obstacles = self.create_publisher(MarkerArray, "sim/obstacles", qos.LATCHED)
        self._map = self.create_publisher(OccupancyGrid, "sim/map", qos.LATCHED)
        self._map.publish(worlds.from_grid(world.map, _MAP_FRAME))
        self.create_subscription(Twist, "sim/cmd_vel", self._hear, qos.SENSOR)
        self.create_service(srv.SetObstacle, "sim/set_obstacle", self._set_obstacle)
        self.create_timer(STEP / scenario.speed, self._step)

    def _hear(self, twist: Twist) -> None:
        self._robot.command(Velocity(twist.linear.x, twist.angular.z))
        self._commanded_at = time.monotonic()

    def _step(self) -> None:
        robot = self._robot
        # However fast it runs, a command may age no faster than it would in real time.
        is_ahead = robot.command_age > time.monotonic() - self._commanded_at + 1.5 * STEP
        if is_ahead and robot.velocity != STILL:
            return
        collisions = robot.collisions
        robot.step()
        if robot.collisions > collisions and not self._was_colliding:
            self.get_logger().warning(f"Collision at ({robot.pose.x:.2f}, {robot.pose.y:.2f}).")
        self._was_colliding = robot.collisions > collisions
        seconds, nanoseconds = divmod(self._epoch + round(robot.time * 1e9), 10**9)
        stamp = Time(sec=seconds, nanosec=nanoseconds)
        self._odometry.publish(self._odometry_message(stamp))
        if robot.scan_is_due:
            self._scan.publish(self._scan_message(stamp))
        self._clock_out.publish(Clock(clock=stamp))

    def _odometry_message(self, stamp: Time) -> Odometry:
        message = Odometry(
            header=Header(stamp=stamp, frame_id=_MAP_FRAME), child_frame_id=_BASE_FRAME
        )
        message.pose.pose = motion.from_pose(self._robot.odometry())
        twist = message.twist.twist
        twist.linear.x, twist.angular.z = map(float, self._robot.velocity)
        return message

    def _scan_message(self, stamp: Time) -> LaserScan:
        return LaserScan(
            header=Header(stamp=stamp, frame_id=_BASE_FRAME),
            angle_min=float(laser.ANGLES[0]),
            angle_max=float(laser.ANGLES[-1]),
            angle_increment=float(laser.ANGLES[1] - laser.ANGLES[0]),
            range_max=laser.MAX_RANGE,
            ranges=array.array("f", self._robot.scan().ranges.astype(np.float32).tobytes()),
        )

    def _set_obstacle(
        self, request: srv.SetObstacle.Request, response: srv.SetObstacle.Response
    ) -> srv.SetObstacle.Response:
        disc, obstacles = (request.x, request.y, request.radius), self._robot.obstacles
        if not np.isfinite(disc).all() or request.radius < 0:
            response.outcome = reports.from_status(Status.REFUSED, "that is not a disc")
        elif request.radius > 0:
            obstacles[request.name] = disc
        elif obstacles.pop(request.name, None) is None:
            reason = f"there is no obstacle called {request.name!r}"
            response.outcome = reports.from_status(Status.REFUSED, reason)
        discs = [_marker(number, *disc) for number, disc in enumerate(obstacles.values())]
        self._obstacles.publish(MarkerArray(markers=[Marker(action=Marker.DELETEALL), *discs]))
        return response


def _marker(number: int, x: float, y: float, radius: float) -> Marker:
    marker = Marker(ns="obstacles", id=number, type=Marker.CYLINDER, color=_OBSTACLE_COLOUR)
    marker.header.frame_id, marker.pose = _MAP_FRAME, motion.from_pose(Pose(x, y))
    marker.scale.x, marker.scale.y, marker.scale.z = 2 * radius, 2 * radius, 0.5
    return marker


def main() -> None:
    spin(SimulatorNode)


if __name__ == "__main__":
    main()
