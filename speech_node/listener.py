"""A stream of sound to commands, with a lane of its own for "stop"."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from speech_node.conversation import OVERTAKEN, Conversation, Outlets
from speech_node.sound import Converter, Samples
from speech_node.transcriber import Transcriber
from speech_node.utterances import Burst, Cutter, Utterance
from speech_node.whisper import Whisper
from speech_node.wording import after_wake_word, call_to_halt
from wayword_core.errors import InputError
from wayword_core.phrases import Control, control_phrase
from wayword_core.world import World

_LOOKOUTS = 2  # threads that listen for "stop", so that one is free while the other is busy
_MAX_WAITING = 8  # jobs in a lane; beyond that the oldest is dropped
_STALE = 20.0  # seconds after which a command is too old to obey
_BROKEN = "the sound broke off"


@dataclass
class _Turn:
    """One utterance, from its first burst on."""

    number: int
    skims: list[Future[None]] = field(default_factory=list)


class _Lane:
    def __init__(self, workers: int, on_loss: Callable[[str], None]) -> None:
        self.jobs: list[Future[None]] = []
        self.pool = ThreadPoolExecutor(workers)
        self._on_loss = on_loss

    def submit(self, job: Callable[[], None]) -> Future[None]:
        self.jobs = [future for future in self.jobs if not future.done()]
        if len(self.jobs) >= _MAX_WAITING:
            any(future.cancel() for future in self.jobs)
            self._on_loss("I can't keep up; try a smaller speech_model")
        self.jobs.append(self.pool.submit(job))
        self.jobs[-1].add_done_callback(self._report)
        return self.jobs[-1]

    def _report(self, future: Future[None]) -> None:
        if not future.cancelled() and (error := future.exception()):
            self._on_loss(f"transcribing failed with {error!r}")


class Listener:
    """Any thread may call it, and it calls the outlets from threads of its own.

    A "stop" or "wait" overtakes whatever was said before it, which is then never sent.
    Raises InputError if the model can't be loaded.
    """

    def __init__(self, model: str, wake_word: str, outlets: Outlets) -> None:
        self._whisper = Whisper(model, workers=_LOOKOUTS + 1)
        self._wake_word, self._outlets = wake_word, outlets
        self._conversation = Conversation(wake_word, outlets)
        self._cutter = Cutter()
        self._converter: Converter | None = None
        self._lookout, self._scribe = _Lane(_LOOKOUTS, self._note_loss), _Lane(1, self._note_loss)
        self._lock = threading.RLock()
        self._turn = _Turn(1)
        self._halted_in = {Control.STOP: 0, Control.PAUSE: 0}  # the last turn that held each
        self.set_world(None)

    def set_world(self, world: World | None) -> None:
        self._transcriber = Transcriber(self._whisper, self._wake_word, world)

    def note_reply(self, reply: str) -> None:
        with self._lock:
            self._conversation.note_reply(reply, self._cutter.seconds)

    def feed(self, interleaved: Samples, rate: int, channels: int = 1) -> None:
        """The next piece of the stream; an empty one ends the utterance. Raises InputError."""
        with self._lock:
            if not len(interleaved):
                self._dispatch(self._cutter.finish())
                return
            try:
                if self._converter is None or self._converter.format != (rate, channels):
                    self._converter = Converter(rate, channels)
                self._dispatch(self._cutter.feed(self._converter.convert(interleaved)))
            except InputError:
                self.note_gap()
                raise

    def note_gap(self, seconds: float = 0.0) -> None:
        """Sound was lost, and with it perhaps a "not"; `seconds` is how much, if that is known."""
        with self._lock:
            self._dispatch(self._cutter.finish(_BROKEN))
            self._cutter.skip(seconds)

    def wait_until_done(self) -> None:
        _wait_for([*self._lookout.jobs, *self._scribe.jobs])

    def close(self) -> None:
        for lane in (self._lookout, self._scribe):
            lane.pool.shutdown(cancel_futures=True)

    def _dispatch(self, cuts: list[Burst | Utterance]) -> None:
        for cut in cuts:
            turn = self._turn
            if isinstance(cut, Burst):
                turn.skims = [skim for skim in turn.skims if not skim.done()]
                turn.skims.append(self._lookout.submit(partial(self._skim, cut, turn)))
            else:
                self._scribe.submit(partial(self._transcribe, cut, turn, time.monotonic()))
                self._turn = _Turn(turn.number + 1)

    def _skim(self, burst: Burst, turn: _Turn) -> None:
        if control := call_to_halt(self._transcriber.skim(burst.samples), self._wake_word):
            self._halt(control, turn)

    def _transcribe(self, utterance: Utterance, turn: _Turn, ended_at: float) -> None:
        transcriber = self._transcriber
        transcript = transcriber.transcribe(utterance.samples)
        _wait_for(turn.skims)
        text = transcript.text
        control = call_to_halt(text, self._wake_word)
        with self._lock:
            if control and self._halted_in[control] < turn.number:
                self._halt(control, turn)
            self._outlets.transcript(text)
            fault = utterance.fault
            if time.monotonic() > ended_at + _STALE:
                fault = "it took me too long to make it out"
            # A pause yields to a command in the same breath: "stop patrolling and come here".
            if turn.number <= max(
                self._halted_in[Control.STOP], self._halted_in[Control.PAUSE] - 1
            ):
                fault = OVERTAKEN
            if (
                control_phrase(after_wake_word(text, self._wake_word) or text)
                not in self._halted_in
            ):
                self._conversation.hear(utterance, transcript, transcriber.names, fault)

    def _halt(self, control: Control, turn: _Turn) -> None:
        with self._lock:
            self._halted_in[control] = max(self._halted_in[control], turn.number)
            self._conversation.halt(control)

    def _note_loss(self, cause: str) -> None:
        """What was lost may have been a "stop"."""
        self._halt(Control.PAUSE, self._turn)
        self._outlets.reply(f"I missed some speech, so I have paused: {cause}.")


def _wait_for(jobs: list[Future[None]]) -> None:
    """Unlike `concurrent.futures.wait`, it also returns for jobs that a shutdown cancelled."""
    for job in jobs:
        with suppress(CancelledError):
            job.exception()
