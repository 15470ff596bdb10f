"""Decides what an understood command does to the mission and the rules, and tells the operator."""

from executor_node.admission import require_drivable
from executor_node.context import Context
from executor_node.mission import Mission
from executor_node.monitor import Monitor
from executor_node.request import Request
from executor_node.routing import RuleConflict, at_rest, route
from executor_node.services import Task
from wayword_core.contracts import Intent, Plan, Translation
from wayword_core.errors import Ambiguous, Cancelled, CommandError, Infeasible, Refused, Status
from wayword_core.formula import (
    HERE,
    TRUE,
    Formula,
    Op,
    all_of,
    is_standing_rule,
    normal_form,
    the,
    without_retries,
)
from wayword_core.phrases import control_phrase, sounds_like_objection

MAX_SEQUELS = 50
_MOST_CHOICES = 6


class Dispatcher:
    """Owns the running `mission`. `last` is the running one, or else the one that ended last."""

    def __init__(self, context: Context) -> None:
        self.mission: Mission | None = None
        self.last: Mission | None = None
        self.is_replacing = False
        self._context = context
        self._paused_at = 0  # the number of the last request that asked for a pause
        self._last_went_wrong = False  # so that "after that" has nothing to follow

    def carry_out(self, request: Request, translation: Translation) -> Task[None]:
        """Raises CommandError, and then leaves the mission and the rules as they were."""
        require_drivable(translation.formula, self._context.world)
        if translation.intent is Intent.LIFT:
            self._lift(request, translation.formula)
        elif translation.intent is Intent.RULE:
            self._adopt_rule(request, translation.formula)
        elif problem := self._context.rulebook.problem:
            raise Refused(problem)
        elif translation.intent is Intent.EXTEND:
            yield from self._extend(request, translation)
        else:
            yield from self._replace(request, translation.formula)

    def turn_down(self, request: Request, error: CommandError) -> None:
        aside = ""
        self._last_went_wrong |= not (self.mission or control_phrase(request.text))
        if self.mission and sounds_like_objection(request.text):
            self.pause(request)
            aside = "; that sounded like an objection, so I have paused until you say 'continue'"
        elif self.mission:
            doing = "stays paused" if self.mission.paused else "carries on"
            aside = f"; the current mission {doing}"
        verb = "won't" if error.status in (Status.REFUSED, Status.STOPPED) else "can't"
        reason = error.reason.splitlines()[0].rstrip(".:") if error.reason else error.status.value
        if isinstance(error, Ambiguous):
            names = " or ".join(map(the, list(error.choices)[:_MOST_CHOICES]))
            more = ", or another" * (len(error.choices) > _MOST_CHOICES)
            self._context.say(f"I won't do that yet{aside}; do you mean {names}{more}?")
        else:
            self._context.say(f"I {verb} do that: {reason}{aside}.")
        request.end(error.status, error.reason)

    def pause(self, request: Request) -> None:
        """Pauses the mission, and any that was asked for before `request` and is yet to start."""
        self._paused_at = request.number
        if self.mission:
            self.mission.paused = True

    def resume(self) -> None:
        self._paused_at = 0
        if self.mission:
            self.mission.paused = False

    def succeed(self, mission: Mission) -> None:
        self._context.say(f"Done: {mission.request.readback}.")
        sequels, mission.sequels = mission.sequels, []
        self.end(Status.OK)
        while sequels and self.mission is None:
            sequel = sequels.pop(0)
            try:
                self._start_sequel(sequel, _lasting(mission.monitor.remaining))
            except CommandError as error:
                self.turn_down(sequel, error)
                for dropped in sequels:
                    self.turn_down(dropped, Cancelled(f'"{dropped.readback}" was to follow that'))
                return
        if self.mission:
            self.mission.sequels = sequels

    def end(self, status: Status, reason: str = "") -> None:
        """Ends the running mission, and all that was to follow it."""
        mission, self.mission = self.mission, None
        if mission:
            self._last_went_wrong = status is not Status.OK
            mission.abandon_route()
            mission.request.end(status, reason)
            for sequel in mission.sequels:
                sequel.end(status, f"the mission that it was to follow ended: {reason}")

    def _replace(self, request: Request, goal: Formula, opening: str = "OK: I will") -> Task[None]:
        self.is_replacing = True
        try:
            start = yield from at_rest(self._context)
            request.here = request.here or start
            request.plan = yield from route(self._context, goal, start, request.here)
        except Infeasible as error:
            if request.target and not isinstance(error, RuleConflict):
                raise Infeasible("no route that the robot fits reaches that point") from error
            raise
        finally:
            self.is_replacing = False
        require_drivable(goal, self._context.world)
        asides = [request.plan.note] if request.plan.note else []
        if any(rule.monitor.remaining.is_timed for rule in self._context.rulebook.rules):
            asides.append(
                f"under the standing rules that takes {request.plan.trajectory.duration:.0f} s"
            )
        if self.mission:
            asides.append(f"I have abandoned {described(self.mission)}")
        self.end(Status.REPLACED, "another command replaced it")
        self._context.obstacles.forget()
        if self._start(request, goal, request.plan).paused:
            asides.append("I am paused until you say 'continue'")
        self._context.say("; ".join([f"{opening} {request.readback}", *asides]) + ".")

    def _extend(self, request: Request, translation: Translation) -> Task[None]:
        if mission := self.mission:
            plans = [r.plan for r in (mission.request, *mission.sequels) if r.plan]
            loops = any(plan.trajectory.loop_from is not None for plan in plans)
            if loops and not self._context.settings.laps:
                raise Refused("a patrol never ends, so nothing can follow it")
            if plans and not is_standing_rule(translation.formula):
                # Only a trial, so that a refusal comes now; the real route is planned when due.
                goal = translation.formula & _lasting(mission.monitor.remaining)
                end = plans[-1].trajectory.pose(-1)
                request.plan = yield from route(self._context, goal, end, request.here)
        if self.mission and len(self.mission.sequels) >= MAX_SEQUELS:
            raise Refused(f"I can't keep more than {MAX_SEQUELS} commands for later")
        if self.mission:
            self.mission.sequels.append(request)
            self._context.say(f"OK: {request.readback}.")
        elif self._last_went_wrong:
            raise Refused("what that was to follow has not been done")
        elif is_standing_rule(translation.formula):
            self._adopt_rule(request, translation.formula)
        else:
            lasting = _lasting(self.last.monitor.remaining) if self.last else TRUE
            yield from self._replace(request, translation.formula & lasting, opening="OK:")

    def _lift(self, request: Request, formula: Formula) -> None:
        rulebook = self._context.rulebook
        lifted = rulebook.clear() if formula == TRUE else rulebook.lift(formula)
        named = " and ".join(map(str, lifted)) or "nothing"
        self._context.say(f"OK: I have lifted {named}; now {rulebook.listing()}.")
        request.end(Status.OK)

    def _start_sequel(self, request: Request, lasting: Formula) -> None:
        assert request.translation is not None
        require_drivable(request.translation.formula & lasting, self._context.world)
        if is_standing_rule(request.translation.formula):
            self._adopt_rule(request, request.translation.formula)
        else:
            self._start(request, request.translation.formula & lasting, None)

    def _adopt_rule(self, request: Request, rule: Formula) -> None:
        context, pose = self._context, self._context.senses.pose
        context.rulebook.add(request.text, rule, pose)
        unsaved = f"; but {context.rulebook.unsaved}" if context.rulebook.unsaved else ""
        context.say(f"OK, a standing rule: {request.readback}{unsaved}.")
        if self.mission:
            self.mission.abandon_route()
        elif pose and not (
            context.rulebook.problem or Monitor(rule, context.world).is_met_at(pose)
        ):
            self._start(request, TRUE, None)  # it must leave, or has a duty at once
            return
        request.end(Status.OK)

    def _start(self, request: Request, goal: Formula, plan: Plan | None) -> Mission:
        self.mission = self.last = Mission(self._context, request, goal, plan)
        self.mission.paused = request.number < self._paused_at
        return self.mission


def described(mission: Mission) -> str:
    """The mission and its sequels, quoted."""
    return " and ".join(f'"{r.readback}"' for r in (mission.request, *mission.sequels))


def _lasting(remaining: Formula) -> Formula:
    """A mission's prohibitions, which also bind whatever extends it."""
    parts = normal_form(without_retries(remaining)).operands_of(Op.AND)
    return all_of(part for part in parts if is_standing_rule(part) and HERE not in part.places)
