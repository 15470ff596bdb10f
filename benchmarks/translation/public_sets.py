"""The shipped model on drone's and CleanUp's validation and test sentences, none of which it saw.

python -m benchmarks.translation.public_sets DATA [--model DIR] [--show]

DATA holds `drone/` and `cleanup/`. Their labels are first mapped to our meanings:
- drone's `F(a & !b)` forbids nothing; it stands for `F a & G !b`.
- drone's `!b U a` is also our rule `!b W a` where the sentence says "until", and otherwise also
  our `F a & G !b`.
- CleanUp leaves out the room that a sentence starts "from"; we visit it first.
Sentences are left out if the label moves a chair, or has a floor that the sentence doesn't name.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from benchmarks.translation.commands import Case, options, report
from nl_translator_node.training.datasets import Example, place_names, read_examples
from wayword_core.formula import Op
from wayword_core.world import World, load_world

_LEVELS = {"first_floor": "level one", "second_floor": "level two", "third_floor": "level three"}
_ALIASES = {name: [level] for name, level in _LEVELS.items()}
_CLEANUP_ALIASES = {"red_room": ["pink room"], "blue_room": ["purple room"]}  # as they were drawn


def is_kept(example: Example) -> bool:
    floors = example.formula.places & set(_LEVELS)
    return not any(name.startswith("chair") for name in example.formula.places) and all(
        name.replace("_", " ") in example.text or _LEVELS[name] in example.text for name in floors
    )


def meanings(example: Example) -> list[tuple[str, str]]:
    label = re.sub(r"^F\((\w+) & !(\w+)\)$", r"F \1 & G !\2", str(example.formula))
    found = [("mission", label)]
    if example.formula.op is Op.UNTIL:
        kept, goal = example.formula.args
        says_until = "until" in example.text
        found.append(
            ("rule", f"{kept} W {goal}") if says_until else ("mission", f"F {goal} & G {kept}")
        )
    if start := re.search(r"\bfrom (?:the )?(red|green|blue|yellow)\b", example.text):
        found.append(("mission", f"F({start[1]}_room & {label})"))
    return found


def world_of(examples: list[Example], aliases: dict[str, list[str]]) -> World:
    places = {
        names[0]: {"circle": [2 * index + 1, 1, 0.5], "aliases": aliases.get(proposition, [])}
        for index, (proposition, names) in enumerate(place_names(examples).items())
    }
    with TemporaryDirectory() as folder:
        path = Path(folder) / "world.yaml"
        path.write_text(
            yaml.safe_dump({"bounds": [0, 0, 30, 4], "start": [1, 3, 0], "places": places})
        )
        return load_world(path)


def cases(examples: list[Example], aliases: dict[str, list[str]]) -> Iterator[Case]:
    world = world_of(examples, aliases)
    return (Case(world, example.text, meanings(example)) for example in examples)


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("data", type=Path)
    args = parser.parse_args()
    for name, aliases in (("drone", _ALIASES), ("cleanup", _CLEANUP_ALIASES)):
        examples = [
            example
            for split in ("validation", "test")
            for example in read_examples(args.data / name / f"{split}.jsonl")
        ]
        kept = [example for example in examples if is_kept(example)]
        title = f"{name} ({len(examples) - len(kept)} of {len(examples)} left out)"
        report(title, cases(kept, aliases), args.model, args.show)


if __name__ == "__main__":
    main()
