"""The executor node: connects the executor to the operator, the services and the base."""

import math
import time
from dataclasses import replace
from pathlib import Path

from geometry_msgs.msg import PointStamped, PoseStamped
from nav_msgs.msg import OccupancyGrid
from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.clock import Clock as RosClock
from rclpy.clock import ClockType
from rclpy.task import Future
from std_msgs.msg import Header, String
from wayword.action import ExecuteCommand

from executor_node.clock import Clock
from executor_node.executor import Executor
from executor_node.request import Request
from executor_node.rule_store import RuleStore
from executor_node.settings import Settings
from wayword_core.errors import InputError, Status
from wayword_core.geometry import STILL, Pose, Scan
from wayword_core.phrases import Control, control_phrase
from wayword_core.state import Activity, State
from wayword_core.world import DEFAULT_WORLD, Grid, MapMissing, load_world
from wayword_core.world.taught import TaughtStore
from wayword_ros import qos
from wayword_ros.base.connection import Connection
from wayword_ros.base.fitting import Fitting
from wayword_ros.bulletin import Bulletin
from wayword_ros.clients import ServiceClients
from wayword_ros.convert import formulas, motion, reports, worlds
from wayword_ros.startup import WaywordNode, spin

_REPORT_PERIOD = 0.25  # seconds between looks at the graph, and between routine reports
_LAST_ZEROS = 5  # one a control period, so that a best-effort base gets at least one


class ExecutorNode(WaywordNode):
    def __init__(self) -> None:
        super().__init__("executor")
        self._fitting = self.read_parameters(Fitting).resolved()
        self._settings = self.read_parameters(Settings)
        self._world_file = Path(self._fitting.world or DEFAULT_WORLD).expanduser()
        self._core: Executor | None = None
        self._next_map: Grid | None = None
        self._goals: dict[Request, ServerGoalHandle] = {}
        self._ticked_at = self._drove_at = 0.0
        self._was_ready = self._has_news = False

        self._bulletin = Bulletin(self, self._fitting.map_frame)
        self._servers = ServiceClients(self, self._advance)
        try:
            self._load(None)
        except MapMissing:
            self.create_subscription(
                OccupancyGrid, self._fitting.map_topic, self._hear_map, qos.LATCHED
            )
        self._base = Connection(self, self._fitting, self._see_pose, self._settings.pose_timeout)
        if self._settings.use_scan:
            self._base.add_laser(self._see_scan, self._settings.scan_timeout)
        self._connect_operator()
        self.create_timer(self._settings.control_period, self._tick)
        # A simulated clock may stand still, and the robot must be stopped even so.
        steady = RosClock(clock_type=ClockType.STEADY_TIME)
        self.create_timer(_REPORT_PERIOD, self._look_around, clock=steady)

    def wind_down(self) -> None:
        if self._core and self._core.state.activity not in (Activity.IDLE, Activity.STARTING):
            self._core.stop("the executor is shutting down")
        if time.monotonic() < self._drove_at + 1.0:
            for _ in range(_LAST_ZEROS):
                self._base.wheels.send(STILL)
                time.sleep(self._settings.control_period)

    def _connect_operator(self) -> None:
        self.create_subscription(
            String, "command", lambda said: self._submit(Request(said.data)), qos.EVENTS
        )
        self.create_subscription(
            String,
            "formula",
            lambda said: self._submit(Request(said.data, is_formula=True)),
            qos.EVENTS,
        )
        self.create_subscription(PoseStamped, "wayword_goal", self._hear_goal, qos.EVENTS)
        self.create_subscription(PointStamped, "clicked_point", self._hear_corner, qos.EVENTS)
        self._action = ActionServer(
            self,
            ExecuteCommand,
            "execute",
            self._execute,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            callback_group=ReentrantCallbackGroup(),
            result_timeout=30,
        )

    def _load(self, default_map: Grid | None) -> None:
        world = load_world(self._world_file, default_map)
        store = RuleStore(self._world_file, self.get_namespace(), self._fitting.simulated)
        clock = Clock(lambda: self.get_clock().now().nanoseconds * 1e-9, time.monotonic)
        kept = store if self._fitting.keep_rules else None
        self._core = Executor(
            world,
            self._servers,
            clock,
            self._say,
            self._settings,
            kept,
            TaughtStore(self._world_file),
        )
        self._core.naming.refresh()
        self._share_world()

    def _share_world(self) -> None:
        if self._core:
            self._servers.world_revision = self._bulletin.show_world(self._core.world)

    def _hear_map(self, message: OccupancyGrid) -> None:
        info, frame = message.info, message.header.frame_id.lstrip("/")
        is_whole = 0 < len(message.data) == info.width * info.height and info.resolution > 0
        if not is_whole or frame != self._fitting.map_frame:
            self.get_logger().warning(
                f"Ignoring a map that is not whole, or is in the frame {frame!r}."
            )
            return
        grid = worlds.to_grid(message)
        self._next_map = None if self._core and grid.equals(self._core.world.map) else grid

    def _hear_goal(self, goal: PoseStamped) -> None:
        if self._is_on_the_map(goal.header, pose := motion.to_pose(goal.pose)):
            self._submit(Request.for_pose(pose))

    def _hear_corner(self, click: PointStamped) -> None:
        if self._core and self._is_on_the_map(click.header, Pose(click.point.x, click.point.y)):
            self._core.naming.add_corner(click.point.x, click.point.y)

    def _is_on_the_map(self, header: Header, pose: Pose) -> bool:
        frame = self._fitting.map_frame
        is_sound = header.frame_id.lstrip("/") == frame and all(map(math.isfinite, pose))
        if not is_sound:
            self._say(f"I won't do that: a point must be finite, and in the frame {frame!r}.")
        return bool(is_sound)

    def _see_pose(self, pose: Pose, age: float) -> None:
        if self._core:
            self._core.senses.see_pose(pose, age)

    def _see_scan(self, scan: Scan, age: float) -> None:
        if self._core:
            self._core.see_scan(scan, age)

    def _say(self, sentence: str) -> None:
        self._has_news = True
        self._bulletin.reply(sentence)

    def _submit(self, request: Request) -> None:
        if self._core is None or (self._base.tether.was_cut and not _is_cautious(request.text)):
            problem = self._base.tether.problem or self._state().problem
            self._say(f"I won't do that: {problem}.")
            request.end(Status.REFUSED, problem)
            return
        self._core.submit(request)
        self._share_world()
        if request.status is Status.OK:  # a control phrase: act on it now, not a period later
            self._tick()

    async def _execute(self, goal: ServerGoalHandle) -> ExecuteCommand.Result:
        ended = Future(executor=self.executor)
        request = Request(goal.request.text, on_end=ended.set_result)
        self._goals[request] = goal
        if goal.is_cancel_requested:
            request.end(Status.STOPPED, "it was cancelled")
        else:
            self._submit(request)
        await ended
        del self._goals[request]
        if request.status is Status.OK:
            goal.succeed()
        elif goal.is_cancel_requested:
            goal.canceled()
        else:
            goal.abort()
        outcome = reports.from_status(request.status or Status.FAILED, request.reason)
        result = ExecuteCommand.Result(outcome=outcome)
        if request.translation:
            result.tree = formulas.from_translation(request.translation)
        return result

    def _advance(self) -> None:
        if self._core:
            self._core.advance()

    def _tick(self) -> None:
        self._ticked_at = time.monotonic()
        if self._core is None:
            return
        for request, goal in self._goals.items():
            if goal.is_cancel_requested:
                self._core.cancel(request)
        self._base.pose.poll()
        self._core.senses.base_problem = self._base.problem
        velocity = self._core.tick()
        if velocity is not None:
            self._base.wheels.send(velocity)
            self._drove_at = self._ticked_at
        self._servers.tend()
        self._bulletin.show_plan(self._core.plan)
        self._bulletin.show_pose(self._core.senses.pose)
        if self._has_news:
            self._report()

    def _look_around(self) -> None:
        if self._core and self._core.intake.is_broken:
            raise InputError(f"{self._world_file}: rules: {self._core.intake.problem}")
        if self._core:
            self._core.naming.refresh()
            self._share_world()
        self._base.look_around()
        if self._next_map and self._state().activity in (Activity.IDLE, Activity.STARTING):
            (self._core.set_map if self._core else self._load)(self._next_map)
            self._next_map = None
        if time.monotonic() > self._ticked_at + 2 * self._settings.control_period:
            self._tick()
        self._report()

    def _report(self) -> None:
        state = self._state()
        self._bulletin.show_state(state)
        for request, goal in self._goals.items():
            if request.status is None:
                goal.publish_feedback(ExecuteCommand.Feedback(status=self._bulletin.status))
        if state.activity is Activity.IDLE and not self._was_ready:
            self._was_ready = True
            self.get_logger().info("Ready for commands.")
        self._has_news = False

    def _state(self) -> State:
        if self._core is None:
            return State(problem=f"no map has arrived on {self._fitting.map_topic}")
        state = self._core.state
        if state.problem or not (problem := self._servers.problem):
            return state
        activity = Activity.STARTING if state.activity is Activity.IDLE else state.activity
        return replace(state, activity=activity, problem=problem)


def _is_cautious(text: str) -> bool:
    """Whether it is harmless to obey late."""
    return control_phrase(text) in (Control.STOP, Control.PAUSE, Control.NO, Control.STATUS)


def main() -> None:
    spin(ExecutorNode)


if __name__ == "__main__":
    main()
