"""Decides which utterances are meant for the robot, and what to send for each."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from speech_node.transcriber import Transcript
from speech_node.utterances import Utterance
from speech_node.wording import after_wake_word, is_filler, words_of
from wayword_core.phrases import Control, control_phrase, sounds_like_objection

_AFTER_CALL = 4.0  # seconds after the wake word alone, for the command to begin
_AFTER_COMMAND = 2.0  # seconds in which more talk may be the rest of the command
_AFTER_QUESTION = 10.0  # seconds for an answer without the wake word
_QUESTION_DELAY = 15.0  # seconds; a question that comes later is about something else

OVERTAKEN = "I was also told to stop or wait"


@dataclass(frozen=True)
class Outlets:
    transcript: Callable[[str], None]
    command: Callable[[str], None]
    reply: Callable[[str], None]


class Conversation:
    """Times are seconds into the stream. Each exemption from the wake word serves only once."""

    def __init__(self, wake_word: str, outlets: Outlets) -> None:
        self._wake_word, self._outlets = wake_word, outlets
        self._called_at = self._commanded_at = self._asked_at = -math.inf
        self._command = self._question = ""
        self._awaits_reply = False

    def note_reply(self, reply: str, now: float) -> None:
        """Only the first reply to a spoken command may be answered without the wake word."""
        is_ours = self._awaits_reply and now < self._commanded_at + _QUESTION_DELAY
        self._asked_at = now if is_ours and reply.endswith("?") else -math.inf
        self._question, self._awaits_reply = reply, False

    def halt(self, control: Control) -> None:
        self._outlets.command(control.value)
        self._called_at = self._commanded_at = self._asked_at = -math.inf

    def hear(
        self, utterance: Utterance, transcript: Transcript, names: Sequence[str], fault: str
    ) -> None:
        """`fault`, if any, is why it must not be obeyed."""
        command = self._meant(utterance, transcript.text, names)
        self._called_at = -math.inf
        if command is None:
            self._mind_afterthought(utterance, transcript.text)
            return
        control = control_phrase(command)
        if not transcript.is_sure:
            fault = fault or "I'm not sure that I heard it right"
        if fault == OVERTAKEN or (fault and control is not Control.NO):
            self._turn_down(command, fault)
        elif not words_of(command):
            self._called_at = utterance.end
        else:
            self._command = command if control in (None, Control.YES, Control.CONTINUE) else ""
            self._commanded_at, self._asked_at = utterance.end, -math.inf
            self._awaits_reply = control is None
            self._outlets.command(command)

    def _meant(self, utterance: Utterance, text: str, names: Sequence[str]) -> str | None:
        command = after_wake_word(text, self._wake_word, names)
        if command is not None:
            return command
        if utterance.start < self._called_at + _AFTER_CALL and not utterance.follows_gap:
            return text
        if self._asked_at <= utterance.start < self._asked_at + _AFTER_QUESTION:
            if self._is_answer(text):
                return text
            self._asked_at = -math.inf  # people are talking, so a "yes" could be for one of them
        return None

    def _mind_afterthought(self, utterance: Utterance, text: str) -> None:
        """Talk hard on a command's heels may be its "but avoid the stairs"."""
        is_close = self._command and utterance.start < self._commanded_at + _AFTER_COMMAND
        if is_close and not is_filler(text) and control_phrase(text) is not Control.YES:
            self.halt(Control.PAUSE)
            self._outlets.reply(
                f'I had already passed on "{self._command}" when I heard "{text[:200]}", so I '
                "have paused; say the whole command again, or tell me to continue."
            )

    def _is_answer(self, text: str) -> bool:
        if control := control_phrase(text):
            return control in (Control.YES, Control.NO)
        words = set(words_of(text)) - {"the", "one"} or set(words_of(text))
        is_choice = "yes or no" not in self._question
        return is_choice and 0 < len(words) <= 4 and words <= set(words_of(self._question))

    def _turn_down(self, command: str, fault: str) -> None:
        if sounds_like_objection(command) and fault != OVERTAKEN:
            self._outlets.command(Control.PAUSE.value)
        self._outlets.reply(f'I won\'t act on "{command[:200]}": {fault}; please say it again.')
