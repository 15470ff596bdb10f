"""Outcomes, and the executor's status."""

from wayword import msg

from wayword_core.errors import (
    Ambiguous,
    CommandError,
    Failed,
    Infeasible,
    Refused,
    Status,
    TimedOut,
)
from wayword_core.formula import parse
from wayword_core.state import Activity, State
from wayword_ros.convert.motion import from_optional, to_optional

_STATUSES = {getattr(msg.Outcome, status.name): status for status in Status}
_ERRORS = {error.status: error for error in (Refused, Infeasible, TimedOut)}


def from_status(status: Status, reason: str) -> msg.Outcome:
    return msg.Outcome(code=getattr(msg.Outcome, status.name), reason=reason)


def from_error(error: CommandError) -> msg.Outcome:
    outcome = from_status(error.status, error.reason)
    if isinstance(error, Ambiguous):
        outcome.choices, outcome.rewordings = list(error.choices), list(error.choices.values())
    return outcome


def to_status(outcome: msg.Outcome) -> Status:
    return _STATUSES.get(outcome.code, Status.FAILED)


def to_error(outcome: msg.Outcome) -> CommandError:
    if outcome.choices:
        return Ambiguous(
            outcome.reason, dict(zip(outcome.choices, outcome.rewordings, strict=False))
        )
    return _ERRORS.get(to_status(outcome), Failed)(outcome.reason)


def from_state(state: State) -> msg.Status:
    return msg.Status(
        state=state.activity.value,
        problem=state.problem,
        mission_number=state.mission_number,
        text=state.text,
        readback=state.readback,
        formula=str(state.formula),
        remaining=str(state.remaining),
        remaining_readback=state.remaining_readback,
        here=from_optional(state.here),
        rules=list(state.rules),
        rules_formula=str(state.rules_formula),
        corners=[msg.PlanarPose(x=x, y=y) for x, y in state.corners],
    )


def to_state(message: msg.Status) -> State:
    return State(
        activity=Activity(message.state),
        problem=message.problem,
        mission_number=message.mission_number,
        text=message.text,
        readback=message.readback,
        formula=parse(message.formula),
        remaining=parse(message.remaining),
        remaining_readback=message.remaining_readback,
        here=to_optional(message.here),
        rules=tuple(message.rules),
        rules_formula=parse(message.rules_formula),
        corners=tuple((corner.x, corner.y) for corner in message.corners),
    )
