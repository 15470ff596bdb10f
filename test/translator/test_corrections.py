from dataclasses import replace

import pytest

from nl_translator_node.translator import Translator
from wayword_core.errors import Refused
from wayword_core.world.model import Correction

TAUGHT = (
    Correction("do the rounds", "F hall", "mission"),
    Correction("Do the rounds!", "F(lab & F office)", "mission"),
    Correction("zap the lab", "F lab", "mission"),
    Correction("quarantine the lab", "G !lab", "rule"),
    Correction("go to the lab", "F lab & G !hall", "mission"),
    Correction("service the lab", "F(lab & F charger)", "mission"),
    Correction("office hours", "F hall", "mission"),
    Correction("lunch", "F canteen", "mission"),
)


@pytest.fixture(scope="module")
def translator(world_with):
    return Translator(replace(world_with("lab", "office", "hall", "charger"), corrections=TAUGHT))


@pytest.mark.parametrize(
    ("text", "intent", "formula"),
    [
        ("Robot, could you DO THE ROUNDS please?", "mission", "F(lab & F office)"),
        ("zap the office", "mission", "F office"),
        ("quarantine hall", "rule", "G !hall"),
        ("service the office", "mission", "F(office & F charger)"),
        ("go to the lab", "mission", "F lab & G !hall"),
        ("go to the office", "mission", "F office"),
        ("zap the hall, and then do the rounds", "mission", "F(hall & F(lab & F office))"),
        ("do the rounds then go to the charger", "mission", "F(lab & F(office & F charger))"),
    ],
)
def test_a_taught_wording_means_what_it_was_taught(translator, text, intent, formula):
    translation = translator.translate(text)
    assert (translation.intent.value, str(translation.formula)) == (intent, formula)


@pytest.mark.parametrize(
    "text",
    ["don't do the rounds", "do the rounds twice", "zap the garage", "zap the lab then", "lunch"],
)
def test_a_correction_is_never_half_applied(translator, text):
    with pytest.raises(Refused):
        translator.translate(text)
