"""Obeys control phrases: what needs neither the translator nor the planner."""

from collections.abc import Callable

from executor_node.context import Context
from executor_node.dispatcher import Dispatcher, described
from executor_node.intake import Intake
from executor_node.naming import Naming
from executor_node.request import Request
from wayword_core.errors import CommandError, Refused, Status
from wayword_core.formula import TRUE, the
from wayword_core.phrases import Control, control_phrase, name_to_forget, name_to_give
from wayword_core.state import State

_MOST_LISTED = 60  # places in one reply
_HELP = (
    "Tell me where to go ('go to A, then B, avoiding C', 'patrol A and B', 'never enter C'), or say"
    " stop, pause, continue, 'what are you doing', 'where can you go', 'list the rules',"
    " 'call this place X' or 'forget X'."
)


class Controls:
    """Each method that obeys a phrase returns its reply, or raises Refused."""

    def __init__(
        self,
        context: Context,
        intake: Intake,
        dispatcher: Dispatcher,
        naming: Naming,
        state: Callable[[], State],
    ) -> None:
        self.stopped_at = -float("inf")  # steady time
        self._context, self._intake, self._dispatcher = context, intake, dispatcher
        self._naming, self._state = naming, state

    def obey(self, request: Request) -> bool:
        """Whether the request was a control phrase, in which case it has ended."""
        try:
            reply = self._reply_to(request)
        except CommandError as error:
            self._dispatcher.turn_down(request, error)
            return True
        if reply:
            self._context.say(reply)
            request.end(Status.OK)
        return bool(reply)

    def stop(self, reason: str) -> str:
        """Ends the mission and every waiting request."""
        mission, waiting = self._dispatcher.mission, self._intake.requests
        abandoned = f"; I have abandoned {described(mission)}" if mission else ""
        dropped = " and ".join(f'"{request.readback[:200]}"' for request in waiting)
        abandoned += f"; I have not acted on {dropped}" if waiting else ""
        self._intake.drop_all(reason)
        self._dispatcher.end(Status.STOPPED, reason)
        self._naming.drop_corners()
        self.stopped_at = self._context.clock.steady()
        return f"Stopped{abandoned}."

    def _reply_to(self, request: Request) -> str:
        if control := control_phrase(request.text):
            return self._control(control, request)
        if name := name_to_give(request.text):
            return self._naming.name(name)
        if place := self._context.world.place_called(name_to_forget(request.text)):
            return self._naming.forget(place, self._places_in_use())
        return ""

    def _places_in_use(self) -> frozenset[str]:
        mission = self._dispatcher.mission
        requests = [*self._intake.requests, *(mission.sequels if mission else [])]
        formulas = [request.translation.formula for request in requests if request.translation]
        return frozenset().union(
            *(f.places for f in [*formulas, mission.goal if mission else TRUE])
        )

    def _control(self, control: Control, request: Request) -> str:
        match control:
            case Control.STOP:
                return self.stop("I was told to stop")
            case Control.YES | Control.NO if self._intake.is_confirming:
                self._intake.answer(control is Control.YES)
                return "Thank you."
            case Control.YES if self._intake.question:
                return ""  # it completes the command that was in doubt
            case Control.NO if self._intake.question and not self._dispatcher.mission:
                self._intake.question = None
                return "Then say the command again, with the place's full name."
            case Control.YES:
                raise Refused("there is no question to answer")
            case Control.PAUSE | Control.NO | Control.CONTINUE:
                return self._pause_or_resume(control, request)
            case Control.STATUS:
                return self._status()
            case Control.LIST_PLACES:
                return self._places()
            case Control.LIST_RULES:
                return f"Now {self._context.rulebook.listing()}."
            case Control.CLEAR_RULES:
                return ""  # it waits its turn, and is confirmed, like any lifting of a rule
            case Control.HELP:
                return _HELP

    def _pause_or_resume(self, control: Control, request: Request) -> str:
        mission = self._dispatcher.mission
        if not (mission or self._intake.requests):
            raise Refused("there is no mission")
        if control is Control.CONTINUE:
            self._dispatcher.resume()
            return f"Continuing: {mission.remaining}." if mission else "Continuing."
        self._dispatcher.pause(request)
        return "Paused; say 'continue' to go on, or 'stop' to give up."

    def _status(self) -> str:
        world, pose, state = self._context.world, self._context.senses.pose, self._state()
        inside = sorted(world.labels_at(pose.x, pose.y, world.places)) if pose else []
        where = " in " + " and ".join(the(world.names[p]) for p in inside) if inside else ""
        left = f"; I still have to {state.remaining_readback}" if state.remaining_readback else ""
        problem = f"; {state.problem}" if state.problem else ""
        return f"I am {state.activity.value}{where}{left}{problem}."

    def _places(self) -> str:
        names = sorted(self._context.world.names.values(), key=str.casefold)
        if not names:
            return "No place has a name yet; say 'call this place ...' to give one."
        more = f", and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
        rules = f"; {self._context.rulebook.listing()}" if self._context.rulebook.rules else ""
        return f"I know these places: {', '.join(names[:_MOST_LISTED])}{more}{rules}."
