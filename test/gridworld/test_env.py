import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from gridworld_sim import ENV_ID, RANDOM_ENV_ID
from gridworld_sim.board import Action, Board
from gridworld_sim.language import TEST_SUBGOALS, TRAIN_SUBGOALS, Subset, instructions
from gridworld_sim.layout import PAPER_LAYOUT, Layout
from gridworld_sim.render import AGENT_COLOUR, OBJECT_COLOURS
from wayword_core.errors import InputError

VARIANTS = [
    (ENV_ID, {}),
    (RANDOM_ENV_ID, {}),
    (
        RANDOM_ENV_ID,
        {"size": 3, "subset": "but-before", "subgoals": np.int64(20), "reward": "sparse"},
    ),
]
ACTIONS = {action.name[0]: action for action in Action}


def walk(text, moves, **arguments):
    """The rewards, and the last step's terminated, truncated and is_success."""
    env = gymnasium.make(ENV_ID, **arguments)
    env.reset(options={"instruction": text})
    steps = [env.step(ACTIONS[move]) for move in moves]
    return [step[1] for step in steps], (*steps[-1][2:4], steps[-1][4]["is_success"])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "arguments"), VARIANTS)
def test_gymnasium_accepts_it(name, arguments):
    env = gymnasium.make(name, **arguments).unwrapped
    check_env(env)
    env.reset(seed=3)
    twin = pickle.loads(pickle.dumps(env))
    assert data_equivalence(env.step(Action.UP), twin.step(Action.UP))
    assert data_equivalence(env.reset(), twin.reset())


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_it_runs_as_a_vector(mode):
    envs = gymnasium.make_vec(RANDOM_ENV_ID, 3, mode, size=5)
    first, _ = envs.reset(seed=0)
    endings = sum(np.logical_or(*envs.step([0, 2, 3])[2:4]).astype(int) for _ in range(31))
    envs.close()
    assert first["grid"].shape == (3, 4, 5, 5)
    assert all(text.startswith("Go to the") for text in first["instruction"])
    assert len({Layout.seen_in(grid) for grid in first["grid"]}) == 3
    assert endings.all()


def test_shortest_runs_match_the_authors_records():
    board = Board(PAPER_LAYOUT)
    assert [board.fewest_steps([colour]) for colour in range(3)] == [4, 11, 11]
    for counts, longest in ((TRAIN_SUBGOALS, 25), (TEST_SUBGOALS, 46)):
        orders = [each.order for each in instructions(Subset.COMMA, counts)]
        assert max(map(board.fewest_steps, orders)) == longest


def test_rewards_follow_progress_and_the_last_visit_adds_ten():
    text, moves = "Go to the red, go to the blue", "LUDRRRRRRRRR"
    assert walk(text, moves) == ([0, -1, *[1] * 9, 11], (True, False, True))
    assert walk(text, moves, reward="sparse")[0] == [*[0] * 11, 10]


def test_stepping_off_an_object_to_its_far_side_costs_the_way_round():
    assert walk("Go to the red, go to the blue", "RRRRL")[0][-1] == -3


def test_a_wrong_visit_ends_the_episode_with_nothing():
    assert walk("Go to the blue", "RRRR") == ([1, 1, 1, 0], (True, False, False))


def test_pushing_the_border_on_an_object_visits_it_again():
    rewards, ending = walk("Go to the red, go to the blue, go to the green", "R" * 10)
    assert (rewards[-1], ending) == (0, (True, False, False))


def test_running_out_of_steps_is_truncation():
    text = "Go to the red, go to the blue"
    assert walk(text, "L" * 39)[1] == (False, False, False)
    assert walk(text, "L" * 40)[1] == (False, True, False)
    with pytest.raises(gymnasium.error.ResetNeeded):
        walk(text, "L" * 41)


def test_both_renderings_have_y_upwards():
    text, pixels = (
        gymnasium.make(ENV_ID, instruction="Go to the red", render_mode=mode)
        for mode in ("ansi", "rgb_array")
    )
    text.reset()
    pixels.reset()
    lines = text.render().splitlines()
    assert (lines[0], lines[4]) == (". . . . . . . G . .", "A . . . R . . . . B")
    assert lines[10] == "Go to the red"
    centres = pixels.render()[16::32, 16::32]
    assert (tuple(centres[0, 7]), tuple(centres[4, 0])) == (OBJECT_COLOURS[2], AGENT_COLOUR)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"subset": "but"}, "comma, but-first, but-before"),
        ({"reward": "dense"}, "shaped, sparse"),
        ({"layout": "maze"}, "paper, random"),
        ({"size": 12}, "a random one can have 12"),
        ({"layout": "random", "size": 2}, "3 to 64"),
        ({"layout": "random", "size": 8.0}, "3 to 64"),
        ({"subgoals": []}, "1 to 100"),
        ({"layout": Layout(5, ((0, 1), (1, 0), (4, 4)), (2, 2))}, "wall in"),
        ({"layout": Layout(5, ((0, 1), (2, 2), (4, 4)), (2, 2))}, "start on an object"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make(ENV_ID, **arguments)


def test_an_action_that_does_not_exist_is_an_error():
    env = gymnasium.make(ENV_ID).unwrapped
    env.reset(seed=0)
    with pytest.raises(gymnasium.error.InvalidAction):
        env.step(-1)
