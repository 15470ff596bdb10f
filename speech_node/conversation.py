"""Decides which utterances are meant for the robot, and what to send for each."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from speech_node.transcriber import Transcript
from speech_node.utterances import Utterance
from speech_node.wording import after_wake_word, is_sequel, words_of
from wayword_core.phrases import Control, control_phrase, sounds_like_objection

# Seconds for which speech needs no wake word...
_AFTER_CALL = 4.0  # after the wake word alone
_AFTER_COMMAND = 2.0  # after a command, if it goes on with "but", "then" and the like
_AFTER_QUESTION = 10.0  # after a question about a spoken command, if it is an answer
_QUESTION_DELAY = 30.0  # a question that comes later than this is about something else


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

    def note_reply(self, reply: str, now: float) -> None:
        is_ours = reply.endswith("?") and now < self._commanded_at + _QUESTION_DELAY
        self._question, self._asked_at = reply, now if is_ours else -math.inf

    def stop(self) -> None:
        self._outlets.command(Control.STOP.value)
        self._called_at = self._commanded_at = self._asked_at = -math.inf

    def hear(
        self, utterance: Utterance, transcript: Transcript, names: Sequence[str], fault: str
    ) -> None:
        """`fault`, if any, is why it must not be obeyed."""
        command = self._meant(utterance, transcript.text, names)
        earlier, self._command = self._command, ""
        self._called_at = -math.inf
        if command is None and earlier and self._continues(utterance, transcript.text):
            # The first half has gone out. It stays paused unless the whole is accepted.
            self._outlets.command(Control.PAUSE.value)
            command = f"{earlier.rstrip('.!?')}, {transcript.text}"
        if command is None:
            return
        control = control_phrase(command)
        if not transcript.is_sure and control not in (Control.PAUSE, Control.NO):
            fault = fault or "I'm not sure that I heard it right"
        if fault:
            self._turn_down(command, fault)
        elif not words_of(command):
            self._called_at = utterance.end
        else:
            self._command = "" if control else command
            self._commanded_at, self._asked_at = utterance.end, -math.inf
            self._outlets.command(command)

    def _meant(self, utterance: Utterance, text: str, names: Sequence[str]) -> str | None:
        command = after_wake_word(text, self._wake_word, names)
        if command is not None:
            return command
        if utterance.start < self._called_at + _AFTER_CALL:
            return text
        if self._asked_at <= utterance.start < self._asked_at + _AFTER_QUESTION:
            if self._is_answer(text):
                return text
            self._asked_at = -math.inf  # people are talking, so a "yes" could be for one of them
        return None

    def _continues(self, utterance: Utterance, text: str) -> bool:
        return utterance.start < self._commanded_at + _AFTER_COMMAND and is_sequel(text)

    def _is_answer(self, text: str) -> bool:
        if control := control_phrase(text):
            return control in (Control.YES, Control.NO)
        words = set(words_of(text)) - {"the", "one"} or set(words_of(text))
        is_choice = "yes or no" not in self._question
        return is_choice and 0 < len(words) <= 4 and words <= set(words_of(self._question))

    def _turn_down(self, command: str, fault: str) -> None:
        if sounds_like_objection(command):
            self._outlets.command(Control.PAUSE.value)
        self._outlets.reply(f'I won\'t act on "{command[:200]}": {fault}; please say it again.')
