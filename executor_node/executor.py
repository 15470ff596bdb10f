"""The executor: every request and measurement goes in here, and every velocity comes out."""

import math
from collections.abc import Callable
from dataclasses import replace

from executor_node.clock import Clock
from executor_node.context import Context
from executor_node.controls import Controls
from executor_node.dispatcher import Dispatcher, described
from executor_node.driver import Interruption
from executor_node.intake import Intake
from executor_node.naming import Naming
from executor_node.obstacles import Obstacles
from executor_node.request import Request
from executor_node.rule_store import RuleStore
from executor_node.rules import Rulebook, conjoined
from executor_node.senses import Senses
from executor_node.services import Services
from executor_node.settings import Settings
from wayword_core.contracts import Plan
from wayword_core.errors import CommandError, Failed, Status
from wayword_core.formula import TRUE
from wayword_core.geometry import STILL, Pose, Scan, Velocity
from wayword_core.phrases import sounds_like_objection
from wayword_core.state import Activity, State
from wayword_core.world import Grid, World
from wayword_core.world.taught import TaughtStore

_STOPPING_TIME = 0.5  # seconds of zero velocities, in case some are lost


class Executor:
    """Never blocks. Call `tick` every control period, and `advance` when a service has answered."""

    def __init__(
        self,
        world: World,
        services: Services,
        clock: Clock,
        say: Callable[[str], None],
        settings: Settings | None = None,
        store: RuleStore | None = None,
        taught: TaughtStore | None = None,
    ) -> None:
        settings = settings or Settings()
        self.senses = Senses(world.robot, settings, clock)
        self.rulebook = Rulebook(world, store)
        self._context = Context(
            world, settings, clock, services, self.senses, Obstacles(world), self.rulebook, say
        )
        self._dispatcher = Dispatcher(self._context)
        self.intake = Intake(self._context, self._dispatcher.carry_out, self._dispatcher.turn_down)
        self.naming = Naming(self._context, taught)
        self._controls = Controls(
            self._context, self.intake, self._dispatcher, self.naming, lambda: self.state
        )
        self._requests_seen = 0
        self._was_in_doubt = False
        self._last_tick = clock.now()
        self._last_velocity = STILL
        self._braked_at = -math.inf

    def submit(self, request: Request) -> None:
        """Obeys a control phrase at once, and queues anything else."""
        self._requests_seen += 1
        request.number, request.here = self._requests_seen, self.senses.pose
        if not self._controls.obey(request):
            self.intake.add(request)
        self.advance()

    def cancel(self, request: Request) -> None:
        """Ends one request, whether it is waiting, running or yet to follow."""
        mission, cancelled = self._dispatcher.mission, f'"{request.readback}"'
        if request.status is not None:
            return
        if request in self.intake.requests:
            self.intake.withdraw(request)
        elif mission and request is mission.request:
            cancelled = described(mission)
            self._dispatcher.end(Status.STOPPED, "it was cancelled")
        elif mission and request in mission.sequels:
            mission.sequels.remove(request)
        self._context.say(f"Cancelled {cancelled}.")
        request.end(Status.STOPPED, "it was cancelled")

    def stop(self, reason: str) -> None:
        """Ends the mission and every waiting request. The next tick gives a zero velocity."""
        self._context.say(self._controls.stop(reason))

    def set_map(self, grid: Grid) -> None:
        """Takes up a new map; call it between missions."""
        self._context.world = replace(self._context.world, map=grid)
        self._context.obstacles = Obstacles(self._context.world)

    def see_scan(self, scan: Scan, age: float = 0.0) -> None:
        self.senses.see_scan(scan, age)
        if self._dispatcher.mission and self.senses.pose and not self.senses.problem:
            self._context.obstacles.see(scan, self.senses.pose_at_scan(self.senses.pose))

    def advance(self) -> None:
        """Moves waiting commands on, without waiting for the next tick."""
        self.intake.advance()

    def tick(self) -> Velocity | None:
        """The velocity to send to the base, or None to leave the base to others."""
        clock = self._context.clock
        now = clock.now()
        seconds, self._last_tick = now - self._last_tick, now
        self.senses.record(self._last_velocity, seconds)
        try:
            if self.senses.believed_pose:
                self._observe(self.senses.believed_pose, seconds)
            self.advance()
            velocity = self._drive(seconds)
        except CommandError as error:
            velocity = None
            self._fail(error)
        if velocity is None and self._last_velocity != STILL:
            self._braked_at = clock.steady()
        self._last_velocity = velocity or STILL
        is_stopping = (
            clock.steady() < max(self._braked_at, self._controls.stopped_at) + _STOPPING_TIME
        )
        return STILL if velocity is None and is_stopping else velocity

    @property
    def world(self) -> World:
        return self._context.world

    @property
    def plan(self) -> Plan | None:
        """The route being driven."""
        return self._dispatcher.mission.plan if self._dispatcher.mission else None

    @property
    def state(self) -> State:
        rules, mission = self.rulebook.rules, self._dispatcher.last
        running = mission is self._dispatcher.mission
        succeeded = mission and mission.request.status is Status.OK
        return State(
            activity=self._activity,
            mission_number=mission.request.number if mission else 0,
            text=mission.request.text if mission else "",
            readback=mission.request.readback if mission else "",
            formula=mission.goal if mission else TRUE,
            remaining=mission.monitor.remaining if mission and not succeeded else TRUE,
            remaining_readback=mission.remaining if mission and running else "",
            here=mission.request.here if mission else None,
            rules=tuple(rule.meaning for rule in rules),
            rules_formula=conjoined(TRUE, rules),
            problem=self._problem,
            corners=self.naming.corners,
        )

    @property
    def _problem(self) -> str:
        return self.intake.problem or self.rulebook.problem or self.senses.problem

    @property
    def _activity(self) -> Activity:
        mission = self._dispatcher.mission
        if self.intake.is_confirming:
            return Activity.CONFIRMING
        if mission is None and self.intake.requests:
            return Activity.PLANNING
        if mission is None:
            return Activity.STARTING if self._problem else Activity.IDLE
        if mission.paused:
            return Activity.PAUSED
        if mission.plan:
            return Activity.DRIVING
        return Activity.WAITING if mission.is_waiting or self._problem else Activity.PLANNING

    def _observe(self, pose: Pose, seconds: float) -> None:
        mission, in_doubt = self._dispatcher.mission, self.senses.is_in_doubt
        jumped, self._was_in_doubt = self._was_in_doubt and not in_doubt, in_doubt
        if jumped:
            self._context.obstacles.forget()  # they were placed by the wrong pose
        broken, served = self.rulebook.observe(pose, seconds, jumped)
        for rule in served:
            self._context.say(f"The standing rule {rule} has run its course.")
        if mission and mission.plan and broken:
            raise Failed(f"I have broken the standing rule {broken[0]}")
        if mission and self.rulebook.problem:
            raise Failed(self.rulebook.problem)
        if mission:
            mission.observe(pose, seconds, jumped)

    def _drive(self, seconds: float) -> Velocity | None:
        mission = self._dispatcher.mission
        if mission is None:
            return None
        # What sounds like an objection holds the robot even before it is understood.
        objected = any(sounds_like_objection(request.text) for request in self.intake.requests)
        mission.held = objected or self._dispatcher.is_replacing
        outcome = mission.step(seconds)
        if isinstance(outcome, Interruption):
            self._dispatcher.succeed(mission)
            return None
        return outcome

    def _fail(self, error: CommandError) -> None:
        if mission := self._dispatcher.mission:
            self._context.say(f"I have stopped, and given up {described(mission)}: {error.reason}.")
        self._dispatcher.end(error.status, error.reason)
