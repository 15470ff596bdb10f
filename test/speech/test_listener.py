"""Synthetic speech through the real models."""

import threading

import numpy as np
import pytest

from benchmarks.speech.recordings import noise, tune
from speech_node.conversation import Outlets
from speech_node.listener import Listener
from speech_node.sound import RATE, Converter
from speech_node.utterances import MAX_SECONDS, Burst, Cutter, Utterance
from wayword_core.errors import InputError
from wayword_core.world import DEFAULT_WORLD, load_world

from spoken import TEST_MODEL, synthesise


def said(text, then=1.0):
    samples, rate = synthesise(text)
    return Converter(rate, 1).convert(np.pad(samples, (0, int(then * rate))))


class Ear:
    def __init__(self):
        self.heard, self.sent, self.replies = [], [], []
        self.on_transcript = self.heard.append
        outlets = Outlets(lambda t: self.on_transcript(t), self.sent.append, self.replies.append)
        self.listener = Listener(TEST_MODEL, "robot", outlets)
        self.listener.set_world(load_world(DEFAULT_WORLD))

    def play(self, *sounds):
        for sound in sounds:
            self.listener.feed(sound, RATE)
            self.listener.wait_until_done()
        return self.sent


@pytest.fixture
def ear():
    ear = Ear()
    yield ear
    ear.listener.close()


def test_only_what_calls_the_robot_is_sent(ear):
    sent = ear.play(said("Go to the kitchen."), said("Robot, go to the library."))
    assert sent == ["go to the library."]
    assert len(ear.heard) == 2


def test_silence_noise_and_music_send_nothing(ear):
    hiss = [0.1 * noise(kind, 3 * RATE, 0) for kind in ("white", "pink")]
    silence = np.zeros(RATE, np.float32)
    assert ear.play(silence, *hiss, tune(5 * RATE, 0), silence) == ear.replies == []


def test_stop_overtakes_a_command_and_cancels_it(ear):
    busy = threading.Event()
    ear.listener._scribe.submit(busy.wait)
    ear.listener.feed(np.concatenate([said("Robot, go to the library."), said("Stop!")]), RATE)
    for skim in ear.listener._lookout.jobs:
        skim.result()
    sent_meanwhile = [*ear.sent]
    busy.set()
    ear.listener.wait_until_done()
    assert sent_meanwhile == ear.sent == ["stop"]
    assert "also told to stop" in ear.replies[0]


def test_stop_is_sent_before_the_utterance_has_ended(ear):
    assert ear.play(said("Robot, go to the library.", 0.4), said("Stop!", 0.5)) == ["stop"]
    assert ear.heard == []
    assert ear.play(np.zeros(RATE, np.float32)) == ["stop"]


def test_a_command_that_broke_off_is_refused(ear):
    ear.play(said("Robot, go to the library.", 0.1))
    ear.listener.note_gap()
    assert ear.play(said("Go to the kitchen.")) == []
    assert "the sound broke off" in ear.replies[0]


def test_wait_needs_no_wake_word(ear):
    assert ear.play(said("Wait.")) == ["pause"]


def test_speech_that_is_skipped_pauses_the_robot(ear):
    busy = threading.Event()
    for _ in range(9):
        ear.listener._scribe.submit(busy.wait)
    busy.set()
    assert ear.sent == ["pause"]
    assert "can't keep up" in ear.replies[0]


def test_an_empty_piece_ends_the_utterance(ear):
    assert ear.play(said("Robot, go to the library.", 0.1)) == []
    assert ear.play(np.zeros(0, np.float32)) == ["go to the library."]


@pytest.mark.parametrize(
    ("samples", "rate", "channels", "cause"),
    [
        ([0.0], 0, 1, "sample rate"),
        ([0.0], RATE, 0, "channels"),
        ([0.0] * 3, RATE, 2, "shared by 2"),
        ([np.nan], RATE, 1, "finite"),
    ],
)
def test_bad_audio_names_its_fault(ear, samples, rate, channels, cause):
    with pytest.raises(InputError, match=cause):
        ear.listener.feed(np.array(samples, np.float32), rate, channels)


def test_endless_talk_is_still_skimmed_but_is_no_command():
    talk = np.tile(said("Go to the kitchen.", 0), 40)
    cutter = Cutter()
    *bursts, utterance = cutter.feed(talk) + cutter.finish()
    assert all(isinstance(b, Burst) and len(b.samples) <= 4 * RATE for b in bursts)
    assert sum(len(burst.samples) for burst in bursts) >= len(talk)
    assert isinstance(utterance, Utterance)
    assert f"more than {MAX_SECONDS} s" in utterance.fault
    assert len(utterance.samples) <= 30 * RATE


def test_cuts_do_not_depend_on_the_size_of_the_pieces():
    sound, cutter = said("Robot, go to the library."), Cutter()
    pieces = [cut for piece in np.array_split(sound, 333) for cut in cutter.feed(piece)]
    whole = Cutter().feed(sound)
    assert len(whole) >= 2
    for one, other in zip(pieces, whole, strict=True):
        assert np.array_equal(one.samples, other.samples)
