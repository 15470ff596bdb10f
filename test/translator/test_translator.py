"""The shipped model, through the public class."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from nl_translator_node.model_folder import DATA
from nl_translator_node.places import AmbiguousPlace
from nl_translator_node.training.equivalence import equivalent
from nl_translator_node.translator import Translator
from wayword_core.errors import Refused
from wayword_core.formula import parse
from wayword_core.world import bundled_world, load_world

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
MEANINGS = re.findall(r"^\| (.+?) \| (mission|rule|lift|extend) \| `(.+)` \|$", MANUAL, re.M)
REFUSALS = re.findall(r"^\| [^|]+ \| ([^|]+) \| \*(.+)\* \|$", MANUAL, re.M)


@pytest.fixture(scope="module")
def translator(world_with):
    return Translator(world_with("lab", "office", "kitchen", "hall", "Ward 1", "Ward 2"))


def test_the_manual_has_examples():
    assert len(MEANINGS) > 25
    assert len(REFUSALS) > 5


@pytest.mark.parametrize(("text", "intent", "formula"), MEANINGS)
def test_every_command_in_the_manual(translator, text, intent, formula):
    translation = translator.translate(text)
    assert translation.intent.value == intent
    assert equivalent(translation.formula, parse(formula.replace("\\|", "|")))


@pytest.mark.parametrize(("text", "reason"), REFUSALS)
def test_every_refusal_in_the_manual(translator, text, reason):
    with pytest.raises(Refused, match=re.escape(reason.removesuffix("..."))):
        translator.translate(text)


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("Go to the green room and the blue room", "F green_room & F blue_room"),
        ("Go to the blue room via the green room", "F(green_room & F blue_room)"),
        ("Avoid landmark 1 (red) and go to the yellow room", "G !landmark_1 & F yellow_room"),
    ],
)
def test_the_commands_of_the_papers_figure_3(text, formula):
    translation = Translator(load_world(bundled_world("fig3"))).translate(text)
    assert equivalent(translation.formula, parse(formula))


@pytest.mark.parametrize(
    ("joiner", "last", "position"),
    [
        (", go to ", ", go to ", 19),
        (", then ", " and finally ", 19),
        (", go to ", " but first go to ", 0),
        (", go to ", ", but before go to ", 18),
    ],
)
def test_twenty_goals_among_a_thousand_places(thousand, joiner, last, position):
    numbers = list(range(7, 1000, 50))
    text = "Go to " + joiner.join(f"bay {n}" for n in numbers[:-1]) + f"{last}bay {numbers[-1]}"
    numbers.insert(position, numbers.pop())
    expected = "".join(f"F(bay_{n} & " for n in numbers) + "true" + ")" * 20
    assert thousand.translate(text).formula == parse(expected)


@pytest.fixture(scope="module")
def thousand(world_with):
    return Translator(world_with(*(f"Bay {number}" for number in range(1000))))


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("stop at the returns, then return to home", "F(returns & F home)"),
        ("go home", "F home"),
        ("go to the first stop first, then the store", "F(first_stop & F store)"),
        ("go to the store and then return", "F(store & F here)"),
    ],
)
def test_names_that_are_ordinary_words(world_with, text, formula):
    translator = Translator(world_with("home", "returns", "first stop", "store"))
    assert translator.translate(text).formula == parse(formula)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "?!",
        "go to the lab " * 8000,
        "go to the\x00 lab",
        "go to the lab \x1b[2J",
        "go to the \u202elab",
        "geh bitte nicht ins lab",
        "не заходи в lab",
        "\U0001f6ab lab",
        "!lab",
        "go to the upstairs kitchen",
        "go to ward 3",
        "stop heading for the office",
        "stop patrolling the lab and the office",
        "don't patrol the lab",
        "call off the visit to the lab",
        "get out of the lab",
        "go to the lab and avoid",
        "I was in the kitchen yesterday",
        "go to the lab within 0 seconds",
        "go to the lab within -5 seconds",
        "go to the lab within 1,5 minutes",
    ],
    ids=lambda text: ascii(text[:40]),
)
def test_what_must_not_move_the_robot(translator, text):
    with pytest.raises(Refused):
        translator.translate(text)


def test_an_ambiguous_name_carries_its_candidates(translator):
    with pytest.raises(AmbiguousPlace) as refusal:
        translator.translate("Don't enter the ward, and go to Ward 1.")
    assert list(refusal.value.choices) == ["Ward 1", "Ward 2"]
    chosen = translator.translate(refusal.value.choices["Ward 2"])
    assert str(chosen.formula) == "F ward_1 & G !ward_2"


@pytest.mark.parametrize(
    ("text", "readback"),
    [
        ("pop over to the offce via the hall pls", "go to the hall, then go to the office"),
        ("you may enter the lab again", 'lift the rule "keep out of the lab"'),
        ("when you're done, head to ward two", "after that, go to Ward 2"),
    ],
)
def test_the_readback_comes_from_the_formula(translator, text, readback):
    assert translator.translate(text).readback == readback


def test_a_new_world_takes_effect(world_with):
    translator = Translator(world_with("lab"))
    translator.set_world(world_with("mail room"))
    assert str(translator.translate("go to the mail room").formula) == "F mail_room"
    with pytest.raises(Refused, match='"lab"'):
        translator.translate("go to the lab")


def test_inference_is_light():
    script = (
        "import sys\n"
        "from nl_translator_node.translator import Translator\n"
        "from wayword_core.world import load_world\n"
        "Translator(load_world())\n"
        "print(*{'torch', 'spot', 'onnx', 'nl_translator_node.training'} & set(sys.modules))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b""
    assert sum(path.stat().st_size for path in DATA.rglob("*")) < 15e6


@pytest.mark.parametrize(
    "text",
    [
        "don't go from the lab to the kitchen",
        "never go from Ward 1 to Ward 2",
        "go to the lab and don't come back here",
        "go to the kitchen and never return there",
        "visit the kitchen before the office but after the lab",
        "go to the kitchen after the lab but before the office",
        "go to the lab no sooner than 30 seconds from now",
        "after 30 seconds go to the lab",
        "go to the lab 30 seconds from now",
        "never enter any lab",
        "go to the kitchen, then the lab, then back to the first one",
        "go to the lab and back within 2 minutes",
        "once you reach the lab you may go to the kitchen",
        "go to the lab. if you reached the lab then you may go to the kitchen",
    ],
)
def test_a_small_word_that_turns_the_meaning_round_is_not_ignored(translator, text):
    with pytest.raises(Refused):
        translator.translate(text)


def test_a_duration_is_not_the_end_of_a_name(world_with):
    translator = Translator(world_with("Room 101", "Room 101A"))
    with pytest.raises(Refused):
        translator.translate("wait in room 101 a minute")


def test_a_doubtful_guess_is_not_offered_against_a_negation(translator):
    with pytest.raises(Refused) as refusal:
        translator.translate("I don't think you should go to the lab")
    assert "go to the lab" not in refusal.value.reason
