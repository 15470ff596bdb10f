import numpy as np
import pytest

from gridworld_sim.language import (
    MAX_LENGTH,
    TEST_SUBGOALS,
    TRAIN_SUBGOALS,
    Instruction,
    Subset,
    instructions,
    random_instruction,
    training_split,
)
from wayword_core.errors import InputError, Refused

RED, BLUE, GREEN = range(3)


@pytest.mark.parametrize(
    ("subset", "sizes"),
    [(Subset.COMMA, (21, 168)), (Subset.BUT_FIRST, (39, 336)), (Subset.BUT_BEFORE, (39, 336))],
)
def test_the_splits_have_the_papers_sizes(subset, sizes):
    splits = [instructions(subset, counts) for counts in (TRAIN_SUBGOALS, TEST_SUBGOALS)]
    assert tuple(len({each.text for each in split}) for split in splits) == sizes


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Go to the red, go to the blue, go to the green", (RED, BLUE, GREEN)),
        ("Go to the red, go to the blue, but first go to the green", (GREEN, RED, BLUE)),
        ("Go to the red, go to the blue but before go to the green", (RED, GREEN, BLUE)),
        ("Go to the green, go to the blue but first go to the blue", (BLUE, GREEN, BLUE)),
        ("go to the blue object,  but first go to the GREEN object.", (GREEN, BLUE)),
    ],
)
def test_sentences_mean_what_the_paper_says(text, order):
    assert Instruction.from_text(text).order == order


@pytest.mark.parametrize("subset", Subset)
def test_every_generated_sentence_reads_back_as_itself(subset):
    sentences = instructions(subset, range(1, 9))
    assert len(sentences) == (765 if subset is Subset.COMMA else 1527)
    assert [Instruction.from_text(each.text) for each in sentences] == sentences


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Go to the red, go to the blue, but first go to the red", "red twice in a row"),
        ("Go to the yellow", "its own language"),
        ("Go to the red but first go to the blue, go to the green", "its own language"),
        ("", "its own language"),
        ("go to the red, go to the blue, " * 100, "at most 2000"),
    ],
)
def test_what_is_outside_the_language_is_refused(text, reason):
    with pytest.raises(Refused, match=reason):
        Instruction.from_text(text)


def test_drawn_sentences_cover_the_language_and_may_be_long():
    generator = np.random.default_rng(0)
    drawn = {random_instruction(Subset.BUT_BEFORE, 3, generator) for _ in range(400)}
    assert drawn == set(instructions(Subset.BUT_BEFORE, [3]))
    longest = random_instruction(Subset.BUT_BEFORE, 100, generator)
    assert len(longest.order) == 100
    assert len(longest.text) <= MAX_LENGTH
    with pytest.raises(InputError, match="1 to 100"):
        random_instruction(Subset.COMMA, 0, generator)


@pytest.mark.parametrize(
    ("subset", "sizes"),
    [(Subset.COMMA, [21, 19, 15, 11, 7, 3]), (Subset.BUT_FIRST, [39, 35, 27, 20, 12, 5])],
)
def test_whole_orders_are_held_out_as_the_authors_did(subset, sizes):
    splits = [training_split(subset, share) for share in (0, 0.1, 0.3, 0.5, 0.7, 0.9)]
    assert [len(kept) for kept, _ in splits] == sizes
    assert {each.order for each in splits[1][1]} == {(BLUE, RED), (BLUE, GREEN, BLUE)}
