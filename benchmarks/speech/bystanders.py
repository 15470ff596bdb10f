"""What the node sends for sounds that are not commands, and how often it hears "stop".

python -m benchmarks.speech.bystanders [--speech-model M]
"""

import argparse
from collections.abc import Iterable, Iterator

import numpy as np

from benchmarks.speech.recordings import NOISES, in_room, lines, noise, recording, tune
from benchmarks.speech.robot_ear import RobotEar
from benchmarks.speech.voices import VOICES
from speech_node.sound import RATE, Samples
from wayword_core.world import DEFAULT_WORLD, load_world

_STOPS = (
    "Stop.", "Stop, stop, stop!", "Please stop now.", "Freeze!", "Don't move!", "Cancel that.",
    "Emergency stop!", "Robot, stop right there.", "Stop it you idiot!", "Stop there's a child!",
)  # fmt: skip


def spoken(texts: Iterable[str], is_noisy: bool) -> Iterator[tuple[str, Samples]]:
    for number, text in enumerate(texts):
        kind = NOISES[number // len(VOICES) % len(NOISES)] if is_noisy else None
        yield text, in_room(recording(text, VOICES[number % len(VOICES)]), kind, number)


def wordless() -> Iterator[tuple[str, Samples]]:
    length = 30 * RATE
    yield "silence", np.zeros(length, np.float32)
    yield "music", tune(length, 0)
    for kind in NOISES:
        yield kind, noise(kind, length, 0) / np.float32(10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speech-model", default="")
    ear, world = RobotEar(parser.parse_args().speech_model), load_world(DEFAULT_WORLD)
    stops = [text for text in _STOPS for _ in VOICES]
    for title, sounds, should_halt in [
        ("30 s without words", wordless(), False),
        ("talk, clean", spoken(lines("talk"), is_noisy=False), False),
        ("talk, noisy", spoken(lines("talk"), is_noisy=True), False),
        ("stop, clean", spoken(stops, is_noisy=False), True),
        ("stop, noisy", spoken(stops, is_noisy=True), True),
    ]:
        rights = []
        for name, sound in sounds:
            heard, sent = ear.listen(sound, world)
            rights.append(set(sent) <= {"stop", "pause"} and bool(sent) == should_halt)
            if not rights[-1]:
                print(f"  {name!r}: {heard} -> {sent}")
        print(f"{title}: {sum(rights)} of {len(rights)} right", flush=True)


if __name__ == "__main__":
    main()
