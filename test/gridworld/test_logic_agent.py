from dataclasses import replace

import numpy as np
import pytest

from gridworld_sim.agents.evaluation import drawn_test, evaluate, play
from gridworld_sim.agents.logic import LogicAgent, touching_nothing_else
from gridworld_sim.language import TRAIN_SUBGOALS, Subset, instructions
from gridworld_sim.layout import PAPER_LAYOUT, Layout
from wayword_core.errors import Failed, Infeasible, Refused
from wayword_core.formula import parse


@pytest.fixture(scope="module")
def agent():
    return LogicAgent()


@pytest.mark.parametrize("subset", Subset)
def test_it_follows_the_whole_test_split_by_shortest_paths(agent, subset):
    scores = evaluate(agent, subset)
    assert (scores.train_success, scores.test_success, scores.test_shortest) == (1, 1, 1)


@pytest.mark.parametrize(("subset", "size"), list(zip(Subset, (4, 10, 16), strict=True)))
def test_it_follows_twenty_sub_goals_on_random_layouts(agent, subset, size):
    results = play(agent, drawn_test(subset, 20, 8, seed=1), layout="random", size=size)
    assert [result for result in results if not result.is_shortest] == []


@pytest.mark.parametrize("subset", [Subset.BUT_FIRST, Subset.BUT_BEFORE])
def test_it_takes_a_comma_before_but_and_the_word_object(agent, subset):
    plain = instructions(subset, TRAIN_SUBGOALS)
    texts = [each.text.replace(" but", " object, but") + " object" for each in plain]
    results = play(agent, [replace(each, text=t) for each, t in zip(plain, texts, strict=True)])
    assert [result for result in results if not result.is_shortest] == []


def test_the_rewrite_forbids_the_other_objects_on_each_leg():
    expected = "(!blue & !green) U (red & (!green U blue))"
    assert touching_nothing_else(["red", "blue"]) == parse(expected)
    with pytest.raises(Refused, match="twice in a row"):
        touching_nothing_else(["red", "red"])


@pytest.mark.parametrize(
    "text", ["go to the yellow", "go to the red, avoiding the blue", "never go to the red"]
)
def test_what_is_not_a_sequence_of_objects_is_refused(agent, text):
    with pytest.raises(Refused):
        agent.accept(text, PAPER_LAYOUT.planes())


def test_a_walled_in_object_is_infeasible(agent):
    with pytest.raises(Infeasible):
        agent.accept("Go to the red", Layout(5, ((0, 0), (0, 1), (1, 0)), (3, 3)).planes())


def test_it_gives_up_when_it_is_not_where_it_planned_to_be(agent):
    policy = agent.accept("Go to the red", PAPER_LAYOUT.planes())
    with pytest.raises(Failed, match="not where"):
        policy(np.stack([PAPER_LAYOUT.planes((2, 2))] * 4))
