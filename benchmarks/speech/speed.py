"""From an utterance to its formula, beside the stock `transformers` pipeline on the same model.

python -m benchmarks.speech.speed WORLDS [--every 7] [--speech-model M]

Both run on one thread, in turn, on the same cut utterances, and are timed by CPU time. Every
second command is noisy.
"""

import argparse
import statistics
import time
from collections import Counter
from functools import cache
from pathlib import Path

import torch
from transformers import pipeline

from benchmarks.speech.accuracy import verdict
from benchmarks.speech.recordings import NOISES, commands, in_room, recording
from speech_node.model_store import DEFAULT_MODEL
from speech_node.sound import Samples
from speech_node.transcriber import Transcriber
from speech_node.utterances import speech_in
from speech_node.whisper import Whisper
from speech_node.wording import DEFAULT_WAKE_WORD, after_wake_word
from wayword_app import Wayword


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", type=Path)
    parser.add_argument("--every", type=int, default=7, help="take one command in this many")
    parser.add_argument("--speech-model", default=DEFAULT_MODEL)
    options = parser.parse_args()
    torch.set_num_threads(1)
    stock = pipeline("automatic-speech-recognition", options.speech_model, device="cpu")
    whisper, robots = Whisper(options.speech_model), cache(Wayword)
    transcribers = cache(lambda robot: Transcriber(whisper, DEFAULT_WAKE_WORD, robot.world))

    def ours(speech: Samples, robot: Wayword) -> str:
        text, is_sure = transcribers(robot).transcribe(speech)
        return str(text) if is_sure else ""

    def theirs(speech: Samples, _: Wayword) -> str:
        return str(stock(speech)["text"])

    contenders = {"wayword": ours, "transformers": theirs}
    seconds: dict[str, list[float]] = {name: [] for name in contenders}
    counts: dict[str, Counter[str]] = {name: Counter() for name in contenders}
    chosen = list(commands("held_out", options.worlds))[:: options.every]
    for number, (world, text, voice) in enumerate([chosen[0], *chosen]):  # the first warms up
        kind = NOISES[number // 6 % len(NOISES)] if number % 2 else None
        speech = speech_in(in_room(recording(f"Robot, {text}.", voice), kind, number))
        robot = robots(world)
        robot.translate(text)
        for name, transcribe in contenders.items():
            began = time.process_time()
            heard = transcribe(speech, robot)
            command = after_wake_word(heard, DEFAULT_WAKE_WORD) or heard
            robot.translate(command)
            if number:
                seconds[name].append(time.process_time() - began)
                counts[name][verdict(robot, text, [command])] += 1
    for name, times in seconds.items():
        summary = f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s"
        print(f"{name}: {summary}, {dict(counts[name])} of {len(times)}")
    stop, began = speech_in(in_room(recording("Stop.", voice), None, 0)), time.process_time()
    skimmed = transcribers(robot).skim(stop)
    print(f"skimming {skimmed.strip()!r}: {time.process_time() - began:.2f} s")


if __name__ == "__main__":
    main()
