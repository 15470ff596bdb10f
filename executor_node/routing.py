"""Asks the planner for a route that keeps the standing rules."""

from dataclasses import replace

from executor_node.context import Context
from executor_node.rules import Rule, conjoined
from executor_node.services import Task, answer
from wayword_core.contracts import Plan, PlanRequest
from wayword_core.errors import CommandError, Failed, Infeasible
from wayword_core.formula import Formula
from wayword_core.geometry import Pose

_GRACE = 5.0  # seconds, beyond the planner's own limit, for it to start up and answer


class RuleConflict(Infeasible):
    """Only the standing rules leave no route."""


def at_rest(context: Context) -> Task[Pose]:
    """The robot's pose, once it is still and its sensors work. Raises Failed if that takes long."""
    senses, clock = context.senses, context.clock
    deadline = clock.steady() + max(context.settings.patience, _GRACE)
    while senses.pose is None or senses.problem or not senses.is_still:
        if clock.steady() > deadline:
            raise Failed(senses.problem or "something else keeps the robot moving")
        yield
    return senses.pose


def route(context: Context, goal: Formula, start: Pose, here: Pose | None) -> Task[Plan]:
    """A plan on the map alone. If it is the rules that make it infeasible, the error names them."""
    request = PlanRequest(goal, start, here)
    rules = list(context.rulebook.rules)
    try:
        return (yield from _ask(context, request, rules))
    except Infeasible as error:
        if not rules:
            raise
        yield from _ask(context, request, [])  # raises the goal's own cause, if it has one
        culprits = yield from _culprits(context, request, rules)
        named = " and ".join(map(str, culprits))
        plural = "s" * (len(culprits) > 1)
        raise RuleConflict(f"that conflicts with the standing rule{plural} {named}") from error


def detour(context: Context, goal: Formula, start: Pose, here: Pose | None) -> Task[Plan]:
    """A plan that also keeps clear of what the laser has seen."""
    seen = tuple((x, y) for x, y in context.obstacles.points.tolist())
    request = PlanRequest(goal, start, here, obstacles=seen)
    return (yield from _ask(context, request, context.rulebook.rules))


def _culprits(context: Context, request: PlanRequest, rules: list[Rule]) -> Task[list[Rule]]:
    """Rules that together leave no route, though any fewer of them would."""
    needed = rules
    for rule in rules:
        others = [other for other in needed if other is not rule]
        try:
            if others:
                yield from _ask(context, request, others)
        except Infeasible:
            needed = others
        except CommandError:
            break
    return needed


def _ask(context: Context, request: PlanRequest, rules: list[Rule]) -> Task[Plan]:
    limit = context.settings.planning_time
    bound = replace(request, formula=conjoined(request.formula, rules), time_limit=limit)
    return (
        yield from answer(context.services.plan(bound), "planner", limit + _GRACE, context.clock)
    )
