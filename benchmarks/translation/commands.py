"""The shipped model on commands written apart from its corpus: right, refused and wrong.

python -m benchmarks.translation.commands [FOLDER...] [--model DIR] [--show] [--taught]

A folder holds `commands.jsonl` (world, text, intent, formula) and `worlds/*.yaml`.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nl_translator_node.training.equivalence import equivalent
from nl_translator_node.translator import Translator
from wayword_core.errors import Refused
from wayword_core.formula import parse, place
from wayword_core.world import World, load_world
from wayword_core.world.model import Correction

FRESH = Path(__file__).parent / "fresh"
REFUSE = "refuse"


class Case(NamedTuple):
    """`meanings` are the (intent, formula) pairs that are right; none if it must be refused."""

    world: World
    text: str
    meanings: list[tuple[str, str]]


def with_corrections(world: World) -> World:
    one, two, three = (place(name) for name in list(world.places)[:3])
    first, second = world.names[one.name], world.names[two.name]
    taught = [
        ("do the rounds", f"F({one} & F({two} & F {three}))", "mission"),
        (f"ping the {first}", f"F({one} & F here)", "mission"),
        (f"quarantine the {first}", f"G !{one}", "rule"),
        (f"release the {first}", f"G !{one}", "lift"),
        (f"shuttle {first} to {second}", f"G F {one} & G F {two}", "mission"),
        (f"go to the {first}", f"F {one} & G !{two}", "mission"),
    ]
    return replace(world, corrections=tuple(Correction(*each) for each in taught))


def read_cases(folder: Path, taught: bool = False) -> Iterator[Case]:
    @cache
    def world(name: str) -> World:
        loaded = load_world(folder / "worlds" / f"{Path(name).stem}.yaml")
        return with_corrections(loaded) if taught else loaded

    for line in (folder / "commands.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        meanings = [] if row["intent"] == REFUSE else [(row["intent"], row["formula"])]
        yield Case(world(row["world"]), row["text"], meanings)


def judge(translator: Translator, case: Case) -> tuple[str, str]:
    """ "right", "refused" or "wrong", and what the translator answered."""
    try:
        translation = translator.translate(case.text)
    except Refused as refusal:
        return "refused", refusal.reason
    right = any(
        translation.intent.value == intent and equivalent(translation.formula, parse(formula))
        for intent, formula in case.meanings
    )
    answer = f"{translation.intent.value} {translation.formula} ({translation.confidence:.2f})"
    return "right" if right else "wrong", answer


def report(title: str, cases: Iterable[Case], model: Path | None, show: bool) -> None:
    translators: dict[int, Translator] = {}
    good: Counter[str] = Counter()
    bad: Counter[str] = Counter()
    for case in cases:
        if id(case.world) not in translators:
            translators[id(case.world)] = Translator(case.world, model)
        verdict, answer = judge(translators[id(case.world)], case)
        (good if case.meanings else bad)[verdict] += 1
        if show and verdict != ("right" if case.meanings else "refused"):
            print(f"{verdict}: {case.text} | {case.meanings[:1]} | {answer}")
    print(title)
    print(f"  to be obeyed   {_shares(good, 'right', 'refused', 'wrong')}")
    if bad:
        print(f"  to be refused  {_shares(bad, 'refused', 'wrong')}")
        both = Counter(
            right=good["right"] + bad["refused"],
            refused=good["refused"],
            wrong=good["wrong"] + bad["wrong"],
        )
        print(f"  all            {_shares(both, 'right', 'refused', 'wrong')}")


def _shares(counts: Counter[str], *verdicts: str) -> str:
    shares = (f"{name} {counts[name]} ({counts[name] / counts.total():.1%})" for name in verdicts)
    return f"{counts.total():5}: {', '.join(shares)}"


def options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--model", type=Path, help="a model folder, in place of the shipped one")
    parser.add_argument("--show", action="store_true", help="print each command that was missed")
    return parser


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=[FRESH])
    parser.add_argument("--taught", action="store_true", help="teach six corrections first")
    args = parser.parse_args()
    for folder in args.folders:
        report(folder.name, read_cases(folder, args.taught), args.model, args.show)


if __name__ == "__main__":
    main()
