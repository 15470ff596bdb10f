"""The shipped translator's time per command, beside one query of the paper's model in PyTorch.

python -m benchmarks.translation.speed PAPER_MODEL_DIR
"""

import argparse
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import torch

from benchmarks.translation.commands import FRESH, read_cases
from benchmarks.translation.timing import milliseconds_per_query
from nl_translator_node.model_folder import read_manifest
from nl_translator_node.published_model import PublishedModel, sentence_tokens
from nl_translator_node.translator import Translator
from wayword_core.world import World

_MEMORY_PROBE = """
from nl_translator_node.translator import Translator
from wayword_core.world import DEFAULT_WORLD, load_world
world = load_world(DEFAULT_WORLD)
Translator(world).translate("go to " + next(iter(world.names.values())))
print(next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1])
"""


def crowded(world: World, count: int) -> World:
    """The same world, filled up with numbered places."""
    template = next(iter(world.places.values()))
    kinds = ("north storage bay", "meeting pod", "test cell", "pallet rack")
    names = [f"{kinds[index % len(kinds)]} {index}" for index in range(count - len(world.places))]
    extra = [replace(template, name=name, aliases=()) for name in names]
    return replace(world, places={**world.places, **{place.proposition: place for place in extra}})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "paper_model", type=Path, help="from `wayword train --model bigru` on drone"
    )
    parser.add_argument("--commands", type=Path, default=FRESH)
    args = parser.parse_args()
    torch.set_num_threads(1)
    paper = PublishedModel.load(args.paper_model, read_manifest(args.paper_model))
    cases = [
        case
        for case in read_cases(args.commands)
        if len(sentence_tokens(case.text)) <= paper.manifest.length
    ]
    worlds = {id(case.world): case.world for case in cases}

    def ours(places: int) -> dict[str, Translator]:
        translators = {key: Translator(crowded(world, places)) for key, world in worlds.items()}
        return {case.text: translators[id(case.world)] for case in cases}

    small, large = ours(0), ours(1000)
    times = milliseconds_per_query(
        {
            "the paper's model": paper.spell,
            "ours, with the read-back": lambda text: small[text].translate(text),
            "ours, among 1,000 places": lambda text: large[text].translate(text),
        },
        list(small),
    )
    for name, milliseconds in times.items():
        ratio = times["the paper's model"] / milliseconds
        print(f"{name:26} {milliseconds:.3f} ms  {ratio:.2f}x")
    kilobytes = int(subprocess.check_output([sys.executable, "-c", _MEMORY_PROBE]))
    print(f"peak memory of a translating process: {kilobytes / 1024:.0f} MB")


if __name__ == "__main__":
    main()
