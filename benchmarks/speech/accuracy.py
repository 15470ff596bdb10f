"""Spoken commands, through all that the node does, against the same commands typed.

python -m benchmarks.speech.accuracy WORLDS [--list held_out] [--speech-model M] [--show]

WORLDS is a folder with house.yaml, warehouse.yaml and willow.yaml.
"""

import argparse
from collections import Counter
from functools import cache
from pathlib import Path

from benchmarks.speech.recordings import NOISES, commands, in_room, recording
from benchmarks.speech.robot_ear import RobotEar
from benchmarks.speech.voices import VOICES
from wayword_app import Wayword


def meaning(robot: Wayword, text: str) -> tuple[str | None, str | None] | None:
    report = robot.translate(text)
    return (report.intent, report.formula) if report.ok else None


def verdict(robot: Wayword, typed: str, sent: list[str]) -> str:
    """ "different" if anything else was accepted, even on the way to the right meaning."""
    wanted = meaning(robot, typed)
    accepted = {meaning(robot, text) for text in sent} - {None}
    if accepted - {wanted}:
        return "different"
    if wanted is None:
        return "refused, as when typed"
    return "same" if accepted else "not acted on"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", type=Path)
    parser.add_argument("--list", default="held_out", help="or development, or unknown_places")
    parser.add_argument("--speech-model", default="")
    parser.add_argument("--only", choices=["clean", "noisy"])
    parser.add_argument("--show", action="store_true", help="print each miss")
    options = parser.parse_args()
    robots, ear = cache(Wayword), RobotEar(options.speech_model)
    for condition in [options.only] if options.only else ["clean", "noisy"]:
        counts: dict[str, Counter[str]] = {}
        for number, (world, text, voice) in enumerate(commands(options.list, options.worlds)):
            kind = NOISES[number // len(VOICES) % len(NOISES)] if condition == "noisy" else None
            sound = in_room(recording(f"Robot, {text}.", voice), kind, number)
            heard, sent = ear.listen(sound, robots(world).world)
            outcome = verdict(robots(world), text, sent)
            for group in filter(None, ("all", voice, kind)):
                counts.setdefault(group, Counter())[outcome] += 1
            if options.show and outcome != "same":
                print(f"  {outcome}: {text!r} ({voice}, {kind}): {heard} -> {sent}", flush=True)
        for group, count in sorted(counts.items()):
            print(condition, group, count.total(), dict(count), flush=True)


if __name__ == "__main__":
    main()
