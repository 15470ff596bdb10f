"""Decides what an understood command does to the mission and the rules, and tells the operator."""

from executor_node.context import Context
from executor_node.mission import Mission
from executor_node.monitor import Monitor
from executor_node.request import Request
from executor_node.routing import RuleConflict, at_rest, route
from executor_node.services import Task
from wayword_core.contracts import Intent, Plan, Translation
from wayword_core.errors import CommandError, Infeasible, Refused, Status
from wayword_core.formula import (
    HERE,
    TRUE,
    Formula,
    Op,
    all_of,
    is_standing_rule,
    normal_form,
    without_retries,
)
from wayword_core.phrases import sounds_like_objection

MAX_SEQUELS = 50


class Dispatcher:
    """Owns the running `mission`. `last` is the running one, or else the one that ended last."""

    def __init__(self, context: Context) -> None:
        self.mission: Mission | None = None
        self.last: Mission | None = None
        self.is_replacing = False
        self._context = context
        self._paused_at = 0  # the number of the last request that asked for a pause

    @property
    def places_in_use(self) -> frozenset[str]:
        requests = [self.mission.request, *self.mission.sequels] if self.mission else []
        formulas = [request.translation.formula for request in requests if request.translation]
        return all_of([*formulas, self.mission.goal] if self.mission else []).places

    def carry_out(self, request: Request, translation: Translation) -> Task[None]:
        """Raises CommandError, and then leaves the mission and the rules as they were."""
        if translation.intent is Intent.LIFT:
            lifted = self._context.rulebook.lift(translation.formula)
            self._context.say(f"OK: I have lifted {' and '.join(map(str, lifted))}.")
            request.end(Status.OK)
        elif _is_rule(translation) and not (translation.intent is Intent.EXTEND and self.mission):
            self._adopt_rule(request, translation.formula)
        elif problem := self._context.rulebook.problem:
            raise Refused(problem)
        elif translation.intent is Intent.EXTEND and self.mission:
            yield from self._extend(self.mission, request, translation)
        else:
            yield from self._replace(request, translation.formula)

    def turn_down(self, request: Request, error: CommandError) -> None:
        aside = ""
        if self.mission and sounds_like_objection(request.text):
            self.pause(request)
            aside = "; that sounded like an objection, so I have paused until you say 'continue'"
        elif self.mission:
            doing = "stays paused" if self.mission.paused else "carries on"
            aside = f"; the current mission {doing}"
        verb = "won't" if error.status is Status.REFUSED else "can't"
        reason = error.reason.splitlines()[0].rstrip(".:") if error.reason else error.status.value
        self._context.say(_sentence(f"I {verb} do that: {reason}{aside}"))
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
                    dropped.end(Status.STOPPED, "the command before it was not carried out")
                return
        if self.mission:
            self.mission.sequels = sequels

    def end(self, status: Status, reason: str = "") -> None:
        """Ends the running mission, and all that was to follow it."""
        mission, self.mission = self.mission, None
        if mission:
            mission.abandon_route()
            mission.request.end(status, reason)
            for sequel in mission.sequels:
                sequel.end(status, f"the mission that it was to follow ended: {reason}")

    def _replace(self, request: Request, goal: Formula) -> Task[None]:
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
        asides = [request.plan.note] if request.plan.note else []
        if self.mission:
            asides.append(f"I have abandoned {described(self.mission)}")
        self.end(Status.REPLACED, "another command replaced it")
        self._context.obstacles.forget()
        if self._start(request, goal, request.plan).paused:
            asides.append("I am paused until you say 'continue'")
        self._context.say("; ".join([f"OK: I will {request.readback}", *asides]) + ".")

    def _extend(self, mission: Mission, request: Request, translation: Translation) -> Task[None]:
        if mission.is_endless:
            raise Refused("a patrol never ends, so nothing can follow it")
        if len(mission.sequels) >= MAX_SEQUELS:
            raise Refused(f"I can't keep more than {MAX_SEQUELS} commands for later")
        plans = [r.plan for r in (mission.request, *mission.sequels) if r.plan]
        if plans and not _is_rule(translation):
            # Only a trial, so that a refusal comes now; the real route is planned when it is due.
            goal = translation.formula & _lasting(mission.monitor.remaining)
            end = plans[-1].trajectory.pose(-1)
            request.plan = yield from route(self._context, goal, end, request.here)
        if self.mission:
            self.mission.sequels.append(request)
            self._context.say(f"OK: {request.readback}.")
        elif mission.request.status is Status.OK:
            self._start_sequel(request, _lasting(mission.monitor.remaining))
        else:
            raise Refused("the mission that it was to follow has ended unfinished")

    def _start_sequel(self, request: Request, lasting: Formula) -> None:
        assert request.translation is not None
        if _is_rule(request.translation):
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


def _is_rule(translation: Translation) -> bool:
    if translation.intent is Intent.EXTEND:
        return is_standing_rule(translation.formula)
    return translation.intent is Intent.RULE


def _lasting(remaining: Formula) -> Formula:
    """A mission's prohibitions, which also bind whatever extends it."""
    parts = normal_form(without_retries(remaining)).operands_of(Op.AND)
    return all_of(part for part in parts if is_standing_rule(part) and HERE not in part.places)


def _sentence(text: str) -> str:
    return text if text.endswith("?") else f"{text}."
