import pytest

from wayword_core.phrases import Control, control_phrase, sounds_like_objection


@pytest.mark.parametrize(
    "text",
    ["stop", "Stop!", "HALT", "stop stop", "please stop now", "cancel that", "No, no, wait, STOP!!",
     "robot, stop right there", "Don\u2019t move.", "could you stop please", "stop " * 100],
)  # fmt: skip
def test_everyday_ways_to_say_stop(text):
    assert control_phrase(text) is Control.STOP


@pytest.mark.parametrize(
    "text",
    ["stop by the lab", "go to the bus stop", "don't stop at the lab", "wait at the lab", "",
     "please", "continue to the lab", "no go to the lab", "clear the rules and continue",
     "stop the robot at the lab"],
)  # fmt: skip
def test_commands_are_not_control_phrases(text):
    assert control_phrase(text) is None


@pytest.mark.parametrize(
    ("text", "control"),
    [
        ("hold on a second", Control.PAUSE),
        ("OK, carry on", Control.CONTINUE),
        ("yes please", Control.YES),
        ("yes... no", Control.NO),
        ("don't continue", Control.NO),
        ("What are you doing?", Control.STATUS),
        ("list the rules", Control.LIST_RULES),
    ],
)
def test_other_controls(text, control):
    assert control_phrase(text) is control


def test_objections():
    objections = ["no not that way", "wait, the floor is wet", "don't go in there", "stop you fool"]
    others = [
        "go to the garage",
        "stop by the garage",
        "don't forget the garage",
        "to the bus stop",
    ]
    objections += ["ok, stay out of the atic", "I said you should stop that racket"]
    assert all(map(sounds_like_objection, objections))
    assert not any(map(sounds_like_objection, others))
