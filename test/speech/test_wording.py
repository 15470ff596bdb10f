import pytest

from speech_node.sound_alikes import SoundAlikes
from speech_node.wording import after_wake_word, call_to_halt
from wayword_core.phrases import Control

NAMES = [
    "robot lab",
    "gym",
    "aisle 2",
    "lab 2",
    "lab 3",
    "north hall",
    "mail room",
    "den",
    "ward B",
]


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Robot, go to the gym.", "go to the gym."),
        ("Hey robot go to the gym", "go to the gym"),
        ("Robot, lab 2.", "lab 2."),
        ("Robot.", ""),
        ("Robot lab is closed.", None),
        ("Robots go to the gym.", None),
        ("Robot's in the gym.", None),
        ("Robert, go to the gym.", None),
        ("The robot should go to the gym.", None),
        ("Robot-wise, go to the gym.", None),
        ("", None),
    ],
)
def test_only_an_opening_call_wakes_the_robot(text, rest):
    assert after_wake_word(text, "robot", NAMES) == rest


def test_a_wake_word_may_have_several_words():
    assert after_wake_word("Hey, Way-word! Go on.", "hey way word") == "Go on."


@pytest.mark.parametrize(
    "text",
    [
        "Stop!",
        "Jarvis stop",
        "Jarvis, go to the gym stop",
        "Stop, there's a child!",
        "Hey, stop, come back!",
        "Stop - wrong way.",
        "Stop, stop, stop.",
        "Could you please stop now?",
        "It is raining. Halt! As I was saying.",
        "Jarvis, go to the gym, stop!",
    ],
)
def test_stop_is_found(text):
    assert call_to_halt(text, "jarvis") is Control.STOP


@pytest.mark.parametrize(
    "text", ["Stop it you idiot", "Stop turning!", "Oh my God stop", "Look out!", "Jarvis, wait."]
)
def test_what_may_be_a_stop_pauses(text):
    assert call_to_halt(text, "jarvis") is Control.PAUSE


@pytest.mark.parametrize(
    "text", ["Stop by the gym.", "Go to the bus stop.", "Go to the gym, and stay there.", ""]
)
def test_other_uses_of_its_words_are_not_stop(text):
    assert call_to_halt(text, "robot") is None


def rewordings(text):
    return [proposal.applied_to(text) for proposal in SoundAlikes(NAMES).proposals(text)]


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("Go to the Jim.", "Go to the gym."),
        ("Go to isle 3.", "Go to aisle 3."),
        ("Go to isle2.", "Go to aisle 2."),
        ("Go to the male room.", "Go to the mail room."),
        ("Go to the south haul.", "Go to the south hall."),
    ],
)
def test_a_sound_alike_is_proposed_with_its_number_and_qualifier_kept(heard, meant):
    assert rewordings(heard)[0] == meant


@pytest.mark.parametrize(
    "text",
    [
        "Go to lab 4.",
        "Go to lab four.",
        "Go to the south hall.",
        "Go to ward D.",
        "Gym, then hall.",
    ],
)
def test_numbers_qualifiers_and_grammar_are_never_changed(text):
    assert rewordings(text) == []


def test_a_name_swallows_no_neighbouring_word():
    assert [t for t in rewordings("Circle Jim slowly.") if "gym" in t] == ["Circle gym slowly."]
