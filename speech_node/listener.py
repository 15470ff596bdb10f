"""A stream of sound to commands, with a lane of its own for "stop"."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import partial

from speech_node.conversation import Conversation, Outlets
from speech_node.sound import Converter, Samples
from speech_node.transcriber import Transcriber
from speech_node.utterances import Burst, Cutter, Utterance
from speech_node.whisper import Whisper
from speech_node.wording import after_wake_word, says_stop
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
    def __init__(self, workers: int, warn: Callable[[str], None]) -> None:
        self.jobs: deque[Future[None]] = deque()
        self.pool = ThreadPoolExecutor(workers)
        self._warn = warn

    def submit(self, job: Callable[[], None]) -> Future[None]:
        self.jobs = deque(future for future in self.jobs if not future.done())
        if len(self.jobs) >= _MAX_WAITING:
            any(future.cancel() for future in self.jobs)
        self.jobs.append(self.pool.submit(job))
        self.jobs[-1].add_done_callback(self._report)
        return self.jobs[-1]

    def _report(self, future: Future[None]) -> None:
        if future.cancelled():
            self._warn("I can't keep up, and have skipped some speech; try a smaller speech_model")
        elif error := future.exception():
            self._warn(f"I couldn't transcribe some speech: {error!r}")


class Listener:
    """Any thread may call it, and it calls the outlets from threads of its own.

    A "stop" overtakes whatever was said before it, which is then never sent.
    Raises InputError if the model can't be loaded.
    """

    def __init__(
        self, model: str, wake_word: str, outlets: Outlets, warn: Callable[[str], None]
    ) -> None:
        self._whisper = Whisper(model, workers=_LOOKOUTS + 1)
        self._wake_word, self._outlets = wake_word, outlets
        self._conversation = Conversation(wake_word, outlets)
        self._cutter = Cutter()
        self._converter: Converter | None = None
        self._lookout, self._scribe = _Lane(_LOOKOUTS, warn), _Lane(1, warn)
        self._lock = threading.RLock()
        self._turn = _Turn(1)
        self._stopped_in = 0  # the last turn that held a "stop"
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
        wait([*self._lookout.jobs, *self._scribe.jobs])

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
        if says_stop(self._transcriber.skim(burst.samples), self._wake_word):
            with self._lock:
                # Every one is sent: in unbroken talk, a typed command may come between two.
                self._stop(turn)

    def _transcribe(self, utterance: Utterance, turn: _Turn, ended_at: float) -> None:
        transcriber = self._transcriber
        transcript = transcriber.transcribe(utterance.samples)
        wait(turn.skims)
        text = transcript.text
        is_only_stop = (
            control_phrase(after_wake_word(text, self._wake_word) or text) is Control.STOP
        )
        with self._lock:
            if self._stopped_in < turn.number and (
                is_only_stop or says_stop(text, self._wake_word)
            ):
                self._stop(turn)
            self._outlets.transcript(text)
            fault = utterance.fault
            if time.monotonic() > ended_at + _STALE:
                fault = "it took me too long to make it out"
            if self._stopped_in >= turn.number:
                fault = 'I also heard "stop"'
            if not is_only_stop:
                self._conversation.hear(utterance, transcript, transcriber.names, fault)

    def _stop(self, turn: _Turn) -> None:
        self._stopped_in = max(self._stopped_in, turn.number)
        self._conversation.stop()
