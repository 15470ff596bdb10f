import pytest

from gridworld_sim.board import Action
from gridworld_sim.env import make_stacked
from gridworld_sim.referee import Referee


class Table:
    """A referee, and all that it has said."""

    def __init__(self, **environment):
        self.episode, self.rewards, self.replies = None, [], []
        self.reward, self.reply = self.rewards.append, self.replies.append
        self.referee = Referee(make_stacked(**environment), self, patience=3, seed=0)

    def show(self, episode):
        self.episode = episode

    def act(self, *actions, refusal=""):
        for action in actions:
            self.referee.answer(self.episode.number, self.episode.step, action, refusal)
            self.referee.tick()


@pytest.fixture
def table():
    table = Table()
    table.referee.command("Go to the blue but first go to the red")
    return table


@pytest.mark.parametrize(
    ("actions", "ending"),
    [
        ([Action.RIGHT] * 9, "Done in 9 steps (the fewest is 9), with a return of 19."),
        ([*[Action.RIGHT] * 5, Action.LEFT], "Failed: the agent touched the red out of turn."),
        ([Action.LEFT] * 40, "Failed: out of time after 40 steps."),
    ],
)
def test_an_episode_is_announced_and_its_ending_explained(table, actions, ending):
    table.act(*actions, Action.UP)
    assert table.replies == ["Accepted: the task is red, then blue.", ending]
    assert len(table.rewards) == len(actions)


def test_an_agent_that_refuses_or_errs_moves_nothing(table):
    table.act(Action.UP, refusal="I won't")
    table.referee.command("Go to the red")
    table.act(9)
    assert table.replies[0] == "Refused: I won't."
    assert "action 9" in table.replies[1]
    assert table.rewards == []


def test_a_silent_agent_fails_the_episode(table):
    for _ in range(4):
        assert table.replies == []
        table.referee.tick()
    assert table.replies == ["Failed: the agent did not answer."]


def test_a_new_instruction_replaces_the_old_whose_late_answer_is_dropped(table):
    old = table.episode
    table.referee.command("Go to the green")
    table.referee.answer(old.number, 0, Action.RIGHT, "")
    table.referee.tick()
    assert table.replies == ['Abandoned "Go to the blue but first go to the red".']
    assert table.episode.step == 0


def test_control_phrases_and_refusals_during_an_episode(table):
    table.act(Action.RIGHT)
    said = {"fly": 2, "pause": 2, "status": 2, "continue": 3, "don't go there": 3, "stop": 3}
    for text, steps in said.items():
        table.referee.command(text)
        table.act(Action.RIGHT)
        assert table.episode.step == steps
    table.referee.command("stop")
    openings = " ".join(reply.split()[0] for reply in table.replies)
    assert (
        openings
        == "Accepted: Refused: Running: Paused: Paused: Running: Refused: Paused: Stopped. No"
    )


def test_the_first_random_layout_is_the_one_on_show_and_the_next_differs():
    table = Table(layout="random")
    table.referee.command("Go to the red")
    assert table.episode.layout == table.referee.first_layout
    table.referee.command("Go to the red")
    assert table.episode.layout != table.referee.first_layout
