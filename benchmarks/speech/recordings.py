"""Commands in synthetic voices, and noise to add to them."""

import hashlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from benchmarks.speech.voices import VOICES, synthesise
from speech_node.sound import RATE, Samples, read_file
from wayword_core.world import DEFAULT_WORLD

_CACHE = Path(tempfile.gettempdir()) / "wayword-speech-benchmark"
_MARGIN = RATE  # samples of silence or noise before and after the speech
NOISES = ("white", "pink", "babble")


class Command(NamedTuple):
    world: Path | str
    text: str
    voice: str


def commands(name: str, worlds: Path) -> Iterator[Command]:
    """Those of one of the lists in this folder. The voices take turns."""
    world: Path | str = DEFAULT_WORLD
    count = 0
    for line in lines(name):
        if line.startswith("["):
            world = DEFAULT_WORLD if line == "[office]" else worlds / f"{line[1:-1]}.yaml"
        else:
            yield Command(world, line, VOICES[count % len(VOICES)])
            count += 1


def lines(name: str) -> list[str]:
    text = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]


def recording(text: str, voice: str) -> Samples:
    path = _CACHE / f"{hashlib.sha256(f'{voice} {text}'.encode()).hexdigest()[:16]}.wav"
    if not path.exists():
        _CACHE.mkdir(exist_ok=True)
        soundfile.write(path, *synthesise(text, voice, repeatable=False))
    return read_file(path)


def in_room(speech: Samples, kind: str | None, seed: int, decibels: float = 10.0) -> Samples:
    """With a margin, and noise whose power is `decibels` below that of the speech alone."""
    sound = np.pad(speech, _MARGIN)
    if kind:
        sound += noise(kind, len(sound), seed) * speech.std() * 10 ** (-decibels / 20)
    return sound / np.float32(2)


def noise(kind: str, length: int, seed: int) -> Samples:
    """Of unit power. Babble is twelve people talking at once."""
    random = np.random.default_rng(seed)
    sound = random.standard_normal(length)
    if kind == "pink":
        hertz = np.fft.rfftfreq(length, 1 / RATE)
        sound = np.fft.irfft(np.fft.rfft(sound) / np.sqrt(hertz.clip(50)), length)
    elif kind == "babble":
        talk = np.concatenate(
            [recording(line, VOICES[n % len(VOICES)]) for n, line in enumerate(lines("talk")[:12])]
        )
        starts = random.integers(len(talk), size=(12, 1))
        sound = talk.take(starts + np.arange(length), mode="wrap").sum(axis=0)
    return np.asarray(sound / sound.std(), np.float32)


def tune(length: int, seed: int) -> Samples:
    """Music of a kind: random plucked chords, four to the second."""
    random = np.random.default_rng(seed)
    seconds = np.arange(RATE // 4) / RATE
    roots = 220 * 2 ** (random.integers(-12, 12, length // len(seconds) + 1) / 12)
    partials = np.outer([1, 1.26, 1.5], [1, 2, 3, 4]).reshape(-1, 1)
    chords = [(np.sin(2 * np.pi * root * partials * seconds) / partials).sum(0) for root in roots]
    return np.asarray((np.array(chords) * np.exp(-6 * seconds)).ravel()[:length] / 12, np.float32)
