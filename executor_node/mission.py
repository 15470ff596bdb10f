"""One accepted command on its way to success: driving, stopping and planning what remains."""

from executor_node.context import Context
from executor_node.driver import Driver, Interruption
from executor_node.monitor import Monitor, with_goals_shrunk
from executor_node.request import Request
from executor_node.routing import at_rest, detour, route
from executor_node.services import Task
from wayword_core.contracts import Plan
from wayword_core.errors import Failed, Infeasible, TimedOut
from wayword_core.formula import Formula, Op, is_standing_rule, read_back, without_retries
from wayword_core.geometry import Pose, Velocity

_MAX_SETBACKS = 40  # new routes in a row that bring no goal nearer
_RETRY_PERIOD = 2.0  # seconds between looks for a way past an obstacle


class Mission:
    """`plan` is the route being driven, and None between routes.

    While `held` or `paused` the robot stands, deadlines keep running, and it then goes on by a new
    route. `sequels` are the commands that are to follow.
    """

    def __init__(
        self, context: Context, request: Request, goal: Formula, plan: Plan | None
    ) -> None:
        self.request = request
        self.goal = goal
        world = context.world.with_here(request.here or context.world.start)
        self.monitor = Monitor(goal, world)
        # New routes start from this one, so that one never skips a goal that was only grazed.
        self._sure = Monitor(goal, with_goals_shrunk(world, goal))
        self.plan = plan
        self.sequels: list[Request] = []
        self.held = False
        self.paused = False
        self.is_waiting = False
        self._context = context
        self._driver: Driver | None = None
        self._planning: Task[Plan] | None = None
        self._setbacks = 0
        self._places_left = goal.places
        self._last_chance = 0.0  # when patience ran out, while having one more look

    @property
    def remaining(self) -> str:
        """What is left to do, in English."""
        if self.request.target:
            return self.request.readback
        if not self.monitor.remaining.is_temporal or is_standing_rule(self.monitor.remaining):
            return "finish this route"
        return read_back(without_retries(self.monitor.remaining), self._context.world.names)

    def observe(self, pose: Pose, seconds: float, jumped: bool) -> None:
        """Raises Failed once the formula is broken."""
        in_bounds = self.monitor.allows([pose])
        if self._sure is not self.monitor and not self._sure.observe(pose, seconds, jumped):
            self._sure = self.monitor  # as between two places that abut
        if not self.monitor.observe(pose, seconds, jumped):
            late = in_bounds and self.monitor.remaining.is_timed
            raise Failed("the deadline passed" if late else "I am somewhere that it rules out")

    def abandon_route(self) -> None:
        """Stops driving, and drops any route that is still being planned."""
        if self._planning:
            self._planning.close()
        if self._driver:
            self.monitor.commit()
            self._sure.commit()
        self.plan = self._driver = self._planning = None
        self.is_waiting = False

    def step(self, seconds: float) -> Velocity | Interruption | None:
        """A velocity while driving, ARRIVED on success, else None. Raises CommandError."""
        senses = self._context.senses
        if self.held or self.paused:
            self.abandon_route()
            return None
        if self.plan and senses.problem:
            self._context.say(f"I have stopped: {senses.problem}.")
            self.abandon_route()
        if self.plan is None:
            self._replan()
        if self.plan is None or senses.pose is None:
            return None
        if self._driver is None:
            self._driver = Driver(self._context, self.plan.trajectory, self.monitor)
            seconds = 0.0
        outcome = self._driver.drive(senses.pose, seconds)
        if isinstance(outcome, Velocity):
            return outcome
        if outcome is Interruption.ARRIVED and self._has_succeeded(self.plan, senses.pose):
            return outcome
        self._set_back(outcome)
        return None

    def _has_succeeded(self, plan: Plan, pose: Pose) -> bool:
        if plan.trajectory.loop_from is not None:
            return True  # the laps were driven, and the monitor saw nothing broken
        monitors = [self.monitor, *(rule.monitor for rule in self._context.rulebook.rules)]
        return all(monitor.is_met_at(pose) for monitor in monitors)

    def _set_back(self, interruption: Interruption) -> None:
        self.abandon_route()
        remaining = self.monitor.remaining
        if interruption is Interruption.OVERRIDDEN:
            self.paused = True
            self._context.say(
                "I have paused, because the robot is not moving as I command: something else may"
                " be driving it, it may be stuck, or its pose may be frozen;"
                " say 'continue' to go on."
            )
        has_deadline = any(n.window and n.op is not Op.ALWAYS for n in remaining.walk())
        if interruption is Interruption.ARRIVED and has_deadline:
            raise Failed("the deadline passed")
        if remaining.places != self._places_left:
            self._places_left, self._setbacks, self._last_chance = remaining.places, 0, 0.0
        self._setbacks += 1
        if self._setbacks > _MAX_SETBACKS:
            blocked = interruption is Interruption.OBSTRUCTED
            raise Failed(
                "obstacles keep blocking the way" if blocked else "I can't keep to the route"
            )

    def _replan(self) -> None:
        self._planning = self._planning or self._new_plan()
        try:
            next(self._planning)
        except StopIteration as finished:
            self.plan, self._planning, self.is_waiting = finished.value, None, False
            self.request.plan = self.request.plan or self.plan
            if finished.value.note:
                self._context.say(f"Note: {finished.value.note}.")

    def _new_plan(self) -> Task[Plan]:
        """A route for what remains. If only obstacles or a silent planner prevent one, it waits."""
        context, clock = self._context, self._context.clock
        give_up = self._last_chance or clock.now() + context.settings.patience
        while True:
            start = yield from at_rest(context)
            try:
                return (yield from self._plan_from(start))
            except (Failed, TimedOut) as error:
                if clock.now() > give_up:
                    raise
                if not self.is_waiting:
                    context.say(f"I am waiting: {error.reason}.")
                self.is_waiting = True
            retry = clock.now() + _RETRY_PERIOD
            while clock.now() < retry and not context.senses.problem:
                yield
            if not self._last_chance and clock.now() > give_up - 2 * _RETRY_PERIOD:
                # What shut the way may since have gone from somewhere out of sight.
                self._last_chance = give_up
                context.obstacles.forget()

    def _plan_from(self, start: Pose) -> Task[Plan]:
        context, here = self._context, self.request.here
        if not len(context.obstacles.points):
            return (yield from route(context, self._sure.remaining, start, here))
        try:
            return (yield from detour(context, self._sure.remaining, start, here))
        except Infeasible as error:
            yield from route(context, self._sure.remaining, start, here)
            raise Failed("an obstacle that is not on the map has shut the way") from error
