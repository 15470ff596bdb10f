"""How often a model is right, and how sure it must be before a robot acts."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from nl_translator_node.loading import load_model
from nl_translator_node.reading import Model
from nl_translator_node.training.datasets import Example, place_names, read_examples
from nl_translator_node.training.equivalence import equivalent
from wayword_core.errors import Refused

_LOWEST_THRESHOLD = 0.5
_TOLERATED = 0.005  # the share of held-out commands that may be accepted with a wrong meaning


class Outcome(NamedTuple):
    """The model's best guess at one example, however unsure; `confidence` is 0 if it had none."""

    right: bool
    same_text: bool = False
    confidence: float = 0.0


class Scores(NamedTuple):
    """Shares from 0 to 1: equivalent by Spot, and spelt alike once both are printed by us."""

    accuracy: float
    string_accuracy: float
    examples: int


def evaluate(model_dir: Path, data: Path) -> Scores:
    """Raises InputError for a bad folder or file."""
    return scores(outcomes(load_model(model_dir), read_examples(data)))


def outcomes(
    model: Model, examples: Sequence[Example], names: Mapping[str, Sequence[str]] | None = None
) -> list[Outcome]:
    """The model is told the places of the whole set, never those of one example."""
    places = model.matcher(names or place_names(examples))
    judged = {}
    for example in dict.fromkeys(examples):
        try:
            (formula, _), confidence, _ = model.read(example.text, places)
        except Refused:
            judged[example] = Outcome(False)
        else:
            right = equivalent(formula, example.formula)
            judged[example] = Outcome(right, formula == example.formula, confidence)
    return [judged[example] for example in examples]


def scores(results: Sequence[Outcome]) -> Scores:
    count = len(results)
    return Scores(
        sum(result.right for result in results) / count,
        sum(result.same_text for result in results) / count,
        count,
    )


def calibrated_threshold(results: Sequence[Outcome]) -> float:
    """The least confidence at which few enough commands are accepted and wrong."""
    wrong = sorted((result.confidence for result in results if not result.right), reverse=True)
    allowed = int(_TOLERATED * len(results))
    needed = wrong[allowed] + 1e-4 if allowed < len(wrong) else 0.0
    return round(min(0.99, max(_LOWEST_THRESHOLD, needed)), 4)
