import numpy as np
import pytest

from speech_node.conversation import Conversation, Outlets
from speech_node.transcriber import Transcript
from speech_node.utterances import Utterance

READ_BACK = "I understood: go to the lab; is that right, yes or no?"


class Room:
    def __init__(self):
        self.sent, self.replies, self.now = [], [], 0.0
        self.conversation = Conversation(
            "robot", Outlets(print, self.sent.append, self.replies.append)
        )

    def say(self, text, after=1.0, is_sure=True, fault="", follows_gap=False):
        """What is sent for an utterance that begins `after` seconds of silence."""
        self.sent.clear()
        start, self.now = self.now + after, self.now + after + 1
        utterance = Utterance(np.zeros(0, np.float32), start, self.now, follows_gap=follows_gap)
        self.conversation.hear(utterance, Transcript(text, is_sure), ["lab"], fault)
        return [*self.sent]

    def ask(self, question):
        self.say("Robot, go to the lab.")
        self.now += 1
        self.conversation.note_reply(question, self.now)


@pytest.fixture
def room():
    return Room()


@pytest.mark.parametrize("text", ["Go to the lab.", "Yes.", "Carry on.", "And then the lab."])
def test_talk_gets_neither_action_nor_answer(room, text):
    assert room.say(text) == room.replies == []


def test_the_wake_word_alone_covers_one_prompt_utterance(room):
    assert room.say("Robot.") == []
    assert room.say("Go to the lab.") == ["Go to the lab."]
    assert room.say("Go to the office.", after=3) == []
    room.say("Robot.")
    assert room.say("Go to the lab.", after=6) == []


@pytest.mark.parametrize("text", ["But avoid the hall.", "After the kitchen.", "No, the office."])
def test_a_clause_after_a_breath_pauses_the_robot(room, text):
    assert room.say("Robot, go to the lab.") == ["go to the lab."]
    assert room.say("Um.", after=0.3) == []
    assert room.say(text, after=0.3) == ["pause"]
    assert text in room.replies[0]


def test_so_does_one_after_yes_but_not_later_talk(room):
    room.ask(READ_BACK)
    room.say("Yes.")
    assert room.say("But avoid the hall.") == ["pause"]
    room.say("Robot, go to the lab.")
    assert room.say("But avoid the hall.", after=5) == []


def test_lost_sound_ends_the_call(room):
    room.say("Robot.")
    assert room.say("Go to the lab.", follows_gap=True) == []


def test_a_read_back_takes_one_bare_answer(room):
    room.ask(READ_BACK)
    assert room.say("Yes.") == ["Yes."]
    assert room.say("Yes.") == []


@pytest.mark.parametrize("after", [-0.5, 11])
def test_a_bare_answer_is_neither_early_nor_late(room, after):
    room.ask(READ_BACK)
    assert room.say("Yes.", after) == []


def test_other_talk_closes_a_question_to_bare_answers(room):
    room.ask(READ_BACK)
    assert room.say("Go to the lab.", after=3) == room.say("Yes.") == []
    assert room.say("Robot, yes.") == ["yes."]


def test_talk_cannot_confirm_a_typed_command(room):
    room.conversation.note_reply(READ_BACK, 0.0)
    assert room.say("Yes.") == []
    room.ask("I won't do that: the lab is out of reach.")
    room.conversation.note_reply(READ_BACK, room.now)
    assert room.say("Yes.") == []


def test_a_choice_takes_only_its_own_words(room):
    room.ask("Do you mean the north lab or the south lab?")
    assert room.say("The north one.") == ["The north one."]
    room.ask("Do you mean the north lab or the south lab?")
    assert room.say("The kitchen.", after=3) == []


def test_a_doubtful_command_is_refused_and_a_doubtful_objection_pauses(room):
    assert room.say("Robot, go to the lab.", is_sure=False) == []
    assert "not sure" in room.replies[-1]
    assert room.say("Robot, don't go there.", fault="the sound broke off") == ["pause"]
    assert "broke off" in room.replies[-1]
