import json
import sys
from typing import get_args

import pytest

from gridworld_sim.agents.dqn.settings import Fusion, Precision, Replay, Update
from gridworld_sim.language import Subset
from wayword_app.cli import gridworld
from wayword_app.cli.main import main


@pytest.fixture
def wayword(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["wayword", "gridworld", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("choices", [Subset, Fusion, Replay, Update, Precision])
def test_the_options_offer_every_choice(choices):
    assert get_args(getattr(gridworld, f"{choices.__name__}Name")) == tuple(choices)


def test_training_shows_progress_and_its_folder_can_be_evaluated(wayword, tmp_path):
    choices = "--subset", "but-first", "--fusion", "ga", "--held-out", 0.9, "--iterations", 2
    status, out, err = wayword("train", "--out", tmp_path, *choices, "--json")
    assert (status, json.loads(out)["kept_iteration"]) == (0, 2)
    assert "iteration 2 of 2" in err
    assert wayword("train", "--out", tmp_path, "--resume", "--json")[:2] == (0, out)
    few = "--subgoals", 4, "--episodes", 6
    _, out, _ = wayword("evaluate", "--agent", tmp_path, "--subset", "but-before", *few, "--json")
    scores = json.loads(out)
    assert (scores["train_instructions"], scores["test_instructions"]) == (3, 6)  # its commas
    assert scores["test_success"] == 0
    assert scores["test_refused"] > 0
    scores = json.loads(wayword("evaluate", "--agent", tmp_path, *few, "--json")[1])
    assert (scores["subset"], scores["train_instructions"]) == ("but-first", 5)


def test_the_logic_agent_is_evaluated_on_random_layouts(wayword):
    status, out, _ = wayword("evaluate", "--random-layouts", "--subgoals", 8, "--episodes", 3)
    scores = dict(line.split() for line in out.splitlines())
    assert (status, scores["train_success"], scores["test_success"]) == (0, "1", "1")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("evaluate --agent logik", "trained DQN's folder"),
        ("evaluate --agent {folder}", "agent.json"),
        ("evaluate --agent {folder} --model {folder}", "takes no model"),
        ("evaluate --size 12", "a random one"),
        ("evaluate --subgoals 0", "1 to 100"),
        ("train --out {folder} --resume", "agent.json"),
        ("train --out {folder} --held-out 1", "held_out"),
        ("train --out {folder} --discount nan", "discount"),
        ("train --out {folder}/file/agent", "can't write"),
    ],
)
def test_bad_input_exits_with_two_and_a_reason(wayword, tmp_path, arguments, message):
    (tmp_path / "file").touch()
    status, out, err = wayword(*arguments.format(folder=tmp_path).split())
    assert (status, out) == (2, "")
    assert message in err
