"""Cuts a stream of sound into utterances, and those into bursts."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from speech_node.sound import RATE, Samples
from speech_node.voice_activity import FRAME, VoiceActivity

MAX_SECONDS = 27  # with its margins, an utterance must fit Whisper's 30 s
END_SILENCE = 0.8  # seconds
MARGIN_SECONDS = 0.35  # kept on each side, for soft beginnings and endings


def _frames(seconds: float) -> int:
    return round(seconds * RATE / FRAME)


_MARGIN = _frames(MARGIN_SECONDS)
_BURST_SILENCE = _frames(0.25)
_LONGEST_BURST, _BURST_OVERLAP = _frames(3.3), _frames(1.5)
_LEAST_SPEECH = _frames(0.1)


@dataclass(frozen=True)
class Burst:
    """The speech between two breaths. It is ready long before its utterance, for "stop"."""

    samples: Samples


@dataclass(frozen=True)
class Utterance:
    """`start` and `end` are seconds into the stream. `fault` says why it may be incomplete."""

    samples: Samples
    start: float
    end: float
    fault: str = ""
    follows_gap: bool = False  # whether sound was lost since the utterance before


class Cutter:
    def __init__(self) -> None:
        self._activity = VoiceActivity()
        self._recent: deque[Samples] = deque(maxlen=_MARGIN + _LONGEST_BURST + _BURST_SILENCE)
        self._recent.extend(np.zeros((_MARGIN, FRAME), np.float32))
        self._count = 0  # of all frames so far; the other numbers are on this scale
        self._kept: list[Samples] = []  # of the open utterance, if there is one
        self._first = self._last = self._spoken = 0
        self._burst_start: int | None = None
        self._has_gap = False

    @property
    def seconds(self) -> float:
        """How far the stream has got."""
        return self._count * FRAME / RATE

    def feed(self, samples: Samples) -> list[Burst | Utterance]:
        """What these samples complete. An utterance comes after all its bursts."""
        cuts: list[Burst | Utterance] = []
        for frame, is_speech in self._activity.judge(samples):
            self._take(frame, is_speech)
            silence = self._count - self._last
            if silence >= _BURST_SILENCE:
                cuts += self._end_burst()
            elif (
                self._burst_start is not None and self._count - self._burst_start >= _LONGEST_BURST
            ):
                cuts += self._end_burst()
                self._burst_start = self._count - _BURST_OVERLAP + _MARGIN
            if silence >= _frames(END_SILENCE):
                cuts += self.finish()
        return cuts

    def finish(self, fault: str = "") -> list[Burst | Utterance]:
        """Ends the open utterance, if there is one."""
        if not self._kept:
            return []
        cuts: list[Burst | Utterance] = [*self._end_burst()]
        start, end = self._first * FRAME / RATE, self._last * FRAME / RATE
        if end - start > MAX_SECONDS:
            fault = f"the talk went on for more than {MAX_SECONDS} s"
        if self._spoken >= _LEAST_SPEECH:
            padded = np.pad(np.concatenate(self._kept), (0, _MARGIN * FRAME))
            samples = padded[: (self._last - self._first + 2 * _MARGIN) * FRAME]
            cuts.append(Utterance(samples, start, end, fault, self._has_gap))
            self._has_gap = False
        self._kept = []
        return cuts

    def skip(self, seconds: float) -> None:
        """Sound was lost between utterances."""
        self._has_gap = True
        self._count += _frames(seconds)

    def _take(self, frame: Samples, is_speech: bool) -> None:
        if is_speech and not self._kept:
            self._kept = [*list(self._recent)[-_MARGIN:], frame]
            self._first, self._spoken = self._count, 0
        elif 0 < len(self._kept) < _frames(MAX_SECONDS + END_SILENCE) + _MARGIN:
            self._kept.append(frame)
        if is_speech and self._burst_start is None:
            self._burst_start = self._count
        self._recent.append(frame)
        self._count += 1
        if is_speech:
            self._last = self._count
            self._spoken += 1

    def _end_burst(self) -> list[Burst]:
        start, self._burst_start = self._burst_start, None
        if start is None or self._spoken < _LEAST_SPEECH:
            return []
        return [Burst(np.concatenate(list(self._recent)[start - _MARGIN - self._count :]))]


def speech_in(samples: Samples) -> Samples:
    """A recording from its first word to its last, pauses and all; empty if nobody speaks."""
    cutter = Cutter()
    found = [cut for cut in cutter.feed(samples) + cutter.finish() if isinstance(cut, Utterance)]
    if not found:
        return samples[:0]
    start, end = _frames(found[0].start), _frames(found[-1].end) + 2 * _MARGIN
    return np.pad(samples, _MARGIN * FRAME)[start * FRAME : end * FRAME]
