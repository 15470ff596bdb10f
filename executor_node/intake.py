"""Takes commands one at a time, in order: understands each, and has it confirmed if need be."""

from collections import deque
from collections.abc import Callable

from executor_node.admission import require_drivable, translation_of_formula
from executor_node.context import Context
from executor_node.question import Question
from executor_node.request import Request
from executor_node.services import Task, answer
from wayword_core.contracts import Intent, Translation
from wayword_core.errors import Ambiguous, Cancelled, CommandError, Refused, Status, TimedOut
from wayword_core.formula import (
    HERE,
    TRUE,
    eventually,
    place,
)
from wayword_core.phrases import Control, calls_something_off, control_phrase

MAX_WAITING = 16
MAX_TEXT = 20_000  # characters
_QUESTION_LASTS = 120.0  # seconds


class Intake:
    """`carry_out` acts on an understood request; `turn_down` hears of every one that fails.

    `problem` is why no command can be taken yet; `is_broken` means that waiting won't mend it.
    """

    def __init__(
        self,
        context: Context,
        carry_out: Callable[[Request, Translation], Task[None]],
        turn_down: Callable[[Request, CommandError], None],
    ) -> None:
        self.requests: deque[Request] = deque()  # the first is being worked on
        self.is_confirming = False
        self.problem = (
            "the world file's rules are not yet understood" if context.world.rules else ""
        )
        self.is_broken = False
        self._context = context
        self._carry_out, self._turn_down = carry_out, turn_down
        self._start_up: Task[None] | None = self._learn_permanent_rules()
        self._work: Task[None] | None = None
        self._answer: bool | None = None
        self.question: Question | None = None

    def add(self, request: Request) -> None:
        if len(request.text) > MAX_TEXT:
            self._turn_down(request, Refused(f"it is over {MAX_TEXT:,} characters long"))
        elif len(self.requests) >= MAX_WAITING:
            self._turn_down(request, Refused("too many commands are waiting already"))
        else:
            self.requests.append(request)

    def withdraw(self, request: Request) -> None:
        if self._work and request is self.requests[0]:
            self._work.close()
            self._work = None
        self.requests.remove(request)

    def drop_all(self, reason: str) -> None:
        self.question = None
        for request in list(self.requests):
            self.withdraw(request)
            request.end(Status.STOPPED, reason)

    def answer(self, yes: bool) -> None:
        """Settles the read-back that is waiting."""
        self._answer = yes

    def advance(self) -> None:
        """Does all that can be done without waiting."""
        if self._start_up and _has_finished(self._start_up):
            self._start_up = None
        while self.requests:
            self._work = self._work or self._take(self.requests[0])
            if not _has_finished(self._work):
                return
            self._work = None
            self.requests.popleft()

    def _take(self, request: Request) -> Task[None]:
        context = self._context
        try:
            deadline = context.clock.steady() + context.settings.translate_timeout
            while self._start_up and context.clock.steady() < deadline:
                yield
            if self.problem:
                raise Refused(self.problem)
            self._complete_if_an_answer(request)
            request.translation = yield from self._meaning_of(request)
            if context.settings.confirm:
                yield from self._ask_for_yes(request)
            yield from self._carry_out(request, request.translation)
        except CommandError as error:
            if isinstance(error, Ambiguous):
                self.question = Question(error.choices, context.clock.steady() + _QUESTION_LASTS)
            self._turn_down(request, error)

    def _complete_if_an_answer(self, request: Request) -> None:
        """Turns "north" into the command that was ambiguous, with the name put in."""
        question, self.question = self.question, None
        if question is None or not (names := question.fitting(request.text)):
            return
        if self._context.clock.steady() > question.expires:
            # On its own, the name would be taken for an order to go there.
            raise Refused("I asked that too long ago; say the whole command again")
        if len(names) > 1:
            raise Ambiguous(
                f"that still fits {' and '.join(names[:6])}; say which", question.choices
            )
        request.text = question.choices[names[0]]

    def _meaning_of(self, request: Request) -> Task[Translation]:
        if request.target:
            request.here, goal = request.target, eventually(place(HERE))
            return Translation(request.text, goal, Intent.MISSION, request.text, 1.0)
        if control_phrase(request.text) is Control.CLEAR_RULES:
            return Translation(request.text, TRUE, Intent.LIFT, "clear the standing rules", 1.0)
        return (yield from self._understand(request.text, request.is_formula))

    def _understand(self, text: str, is_formula: bool = False) -> Task[Translation]:
        context = self._context
        if is_formula:
            return translation_of_formula(text, context.world)
        future, seconds = context.services.translate(text), context.settings.translate_timeout
        translation = yield from answer(future, "translator", seconds, context.clock)
        require_drivable(translation.formula, context.world)
        if calls_something_off(text) and translation.intent in (Intent.MISSION, Intent.EXTEND):
            raise Refused("I took that for calling something off, not for a new mission")
        return translation

    def _ask_for_yes(self, request: Request) -> Task[None]:
        clock, seconds = self._context.clock, self._context.settings.confirm_timeout
        self._context.say(f"I understood: {request.readback}; is that right, yes or no?")
        deadline = clock.steady() + seconds
        self.is_confirming, self._answer = True, None
        try:
            while self._answer is None:
                if len(self.requests) > 1:
                    raise Refused("another command came before you confirmed it")
                if clock.steady() > deadline:
                    raise TimedOut(f"nobody confirmed it within {seconds:g} s")
                yield
        finally:
            self.is_confirming = False
        if not self._answer:
            raise Cancelled("you said no")

    def _learn_permanent_rules(self) -> Task[None]:
        unread = deque(self._context.world.rules)
        while unread:
            try:
                translation = yield from self._understand(unread[0])
                if translation.intent is not Intent.RULE:
                    raise Refused(
                        f"it means '{translation.readback}', which is not a standing rule"
                    )
                self._context.rulebook.add(unread[0], translation.formula, None, permanent=True)
                unread.popleft()
            except TimedOut:
                yield
            except CommandError as error:
                self.problem = f"{unread[0]!r} is not understood: {error}"
                self.is_broken = True
                return
        self.problem = ""


def _has_finished(task: Task[None]) -> bool:
    return next(task, "finished") == "finished"
