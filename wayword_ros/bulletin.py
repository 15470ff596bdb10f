"""Everything that the executor publishes about itself."""

import time

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import Path
from rclpy.node import Node
from std_msgs.msg import Header, String
from wayword import msg

from wayword_core.contracts import Plan
from wayword_core.geometry import Pose
from wayword_core.state import State
from wayword_core.world import World
from wayword_ros import qos
from wayword_ros.convert import motion, reports, worlds

_DIAGNOSTICS_PERIOD = 1.0  # seconds
_LOG_AFTER = 3.0  # seconds that a problem must last; at start-up most pass by themselves


class Bulletin:
    """Latched topics are published only when they change. `status` is the latest."""

    def __init__(self, node: Node, frame: str) -> None:
        self.status = reports.from_state(State())
        self._node, self._frame = node, frame
        self._reply = node.create_publisher(String, "reply", qos.EVENTS)
        self._status = node.create_publisher(msg.Status, "status", qos.LATCHED)
        self._world = node.create_publisher(msg.World, "world", qos.LATCHED)
        self._route = node.create_publisher(Path, "route", qos.LATCHED)
        self._candidates = node.create_publisher(msg.Routes, "candidates", qos.LATCHED)
        self._pose = node.create_publisher(PoseStamped, "robot_pose", qos.LATCHED)
        self._diagnostics = node.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self._state = State()
        self._shown_world: World | None = None
        self._revision = 0
        self._plan: Plan | None = None
        self._last_pose: Pose | None = None
        self._diagnosed_at = 0.0
        self._unlogged_since: float | None = None

    def reply(self, sentence: str) -> None:
        self._reply.publish(String(data=sentence))
        self._node.get_logger().info("".join(c if c.isprintable() else " " for c in sentence))

    def show_world(self, world: World) -> int:
        """Returns its revision."""
        if world is not self._shown_world:
            self._shown_world, self._revision = world, max(time.time_ns(), self._revision + 1)
            self._world.publish(worlds.from_world(world, self._revision, self._frame))
        return self._revision

    def show_state(self, state: State) -> None:
        now = time.monotonic()
        if state.problem != self._state.problem:
            self._unlogged_since = now if state.problem else None
        if state != self._state:
            self._state, self.status = state, reports.from_state(state)
            self._status.publish(self.status)
        if self._unlogged_since is not None and now > self._unlogged_since + _LOG_AFTER:
            self._node.get_logger().warning(f"I can't drive: {state.problem}.")
            self._unlogged_since = None
        if now > self._diagnosed_at + _DIAGNOSTICS_PERIOD:
            self._diagnosed_at = now
            self._diagnose(state)

    def show_plan(self, plan: Plan | None) -> None:
        """A route stays up after it has been driven, until the next replaces it."""
        if plan is not None and plan is not self._plan:
            self._plan = plan
            self._route.publish(motion.path_of(plan, self._header()))
            self._candidates.publish(motion.from_plan(plan))

    def show_pose(self, pose: Pose | None) -> None:
        if pose and pose != self._last_pose:
            self._last_pose = pose
            self._pose.publish(PoseStamped(header=self._header(), pose=motion.from_pose(pose)))

    def _diagnose(self, state: State) -> None:
        status = DiagnosticStatus(
            level=DiagnosticStatus.WARN if state.problem else DiagnosticStatus.OK,
            name=f"{self._node.get_fully_qualified_name()}: mission",
            message=state.problem or state.activity.value,
            hardware_id=self._node.get_namespace(),
        )
        self._diagnostics.publish(DiagnosticArray(header=self._header(), status=[status]))

    def _header(self) -> Header:
        return Header(stamp=self._node.get_clock().now().to_msg(), frame_id=self._frame)
