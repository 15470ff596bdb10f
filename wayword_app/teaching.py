"""Corrections: telling Wayword what a wording means in one world."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from executor_node.admission import translation_of_formula
from nl_translator_node.translator import Translator
from wayword_core.contracts import Translation
from wayword_core.errors import Refused
from wayword_core.phrases import control_phrase, name_to_give
from wayword_core.world import Correction, World
from wayword_core.world.taught import TaughtStore


def teach(
    world: World, world_file: Path, translator: Translator, text: str, means: str, is_formula: bool
) -> Translation:
    """Stores the correction, and returns what `text` now means; or raises Refused."""
    if control_phrase(text) or name_to_give(text):
        raise Refused("a control phrase can't be given another meaning")
    meaning = _meaning(world, translator, means, is_formula)
    correction = Correction(" ".join(text.split()), str(meaning.formula), meaning.intent.value)
    translator.set_world(replace(world, corrections=(*world.corrections, correction)))
    try:
        learnt = translator.translate(text)
    finally:
        translator.set_world(world)
    if learnt.formula != meaning.formula:
        raise Refused(f"I can't learn that wording: it would still mean '{learnt.readback}'")
    TaughtStore(world_file).add_correction(correction)
    return learnt


def _meaning(world: World, translator: Translator, means: str, is_formula: bool) -> Translation:
    if is_formula:
        return translation_of_formula(means, world)
    # No English sentence is also a temporal formula over this world's places.
    with suppress(Refused):
        if (as_formula := translation_of_formula(means, world)).formula.is_temporal:
            return as_formula
    return translator.translate(means)
