import json

import numpy as np
import pytest
import torch
from safetensors.torch import save_file

from gridworld_sim.agents.dqn.agent import DqnAgent
from gridworld_sim.agents.dqn.folder import CHECKPOINT, CURVES, MANIFEST, WEIGHTS
from gridworld_sim.agents.dqn.learner import Learner
from gridworld_sim.agents.dqn.replay import Memory
from gridworld_sim.agents.dqn.rollout import TRANSITION, Player, advanced
from gridworld_sim.agents.dqn.settings import Fusion, Settings, Update
from gridworld_sim.agents.dqn.training import train
from gridworld_sim.board import Action, Board
from gridworld_sim.env import make_stacked
from gridworld_sim.language import Subset, training_split
from gridworld_sim.layout import PAPER_LAYOUT
from wayword_core.errors import InputError, Refused

SMALL = {"held_out": 0.9, "batch_size": 32, "replay_capacity": 500, "precision": "float32"}
BRIEF = Settings(**SMALL, iterations=6, refresh_every=2, test_every=1, checkpoint_every=1)


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    torch.set_num_threads(1)


@pytest.fixture(scope="module")
def brief_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("agent")
    return folder, train(folder, BRIEF)


def test_fast_episodes_are_the_environments_episodes():
    learner = Learner(Settings(subset=Subset.BUT_FIRST, discount=0.5))
    sentences, _ = training_split(Subset.BUT_FIRST, 0.1)
    player = Player(Board(PAPER_LAYOUT), [each.order for each in sentences], 20, 0.5)
    with torch.no_grad():
        encoding = learner.encode(learner.network)
        episodes = player.play(encoding, [1.0, 0.9, 1.0], np.random.default_rng(0))
        transitions = episodes.transitions[episodes.played]
        after = advanced(transitions["state"].astype(np.int64), transitions["next_cell"])
        future = encoding.values(after).max(dim=1).values.numpy() * ~transitions["ended"]
    assert transitions["target"] == pytest.approx(transitions["reward"] + 0.5 * future, abs=1e-3)
    assert 0 < episodes.played[:, -1].sum() < len(episodes.played)
    env = make_stacked()
    for steps, played, succeeded in zip(*episodes[::2], episodes.succeeded, strict=True):
        seen, _ = env.reset(options={"instruction": sentences[steps["state"][0, 0]].text})
        for at, step in enumerate(steps[played]):
            cells = seen["grid"][:, -1].reshape(4, -1).argmax(axis=1)
            seen, reward, terminated, _, info = env.step(int(step["action"]))
            assert step["state"][1:].tolist() == cells.tolist()
            assert (step["reward"], step["ended"]) == (reward, terminated or at == 19)
        assert info["is_success"] == succeeded


@pytest.mark.parametrize("update", Update)
def test_each_update_has_its_own_target(update):
    learner = Learner(Settings(**SMALL, update=update, discount=0.5))
    other = Learner(Settings(**SMALL, seed=1))
    learner.network.value[1].bias.data[0] += 1
    other.network.value[1].bias.data[3] += 1
    online, frozen = learner.encode(learner.network), learner.encode(other.network)
    batch = np.array([([0, 5, 5, 6, 7], 8, 0, ended, 1.0, 7.0) for ended in (0, 1)], TRANSITION)
    ours, theirs = (each.values(np.array([[0, 5, 6, 7, 8]]))[0] for each in (online, frozen))
    assert ours.argmax() != theirs.argmax()
    expected = {
        Update.STORED: [7.0, 7.0],
        Update.STANDARD: [1 + 0.5 * theirs.max().item(), 1.0],
        Update.DOUBLE: [1 + 0.5 * theirs[ours.argmax()].item(), 1.0],
    }
    assert learner.targets(batch, online, frozen).tolist() == pytest.approx(expected[update])


@pytest.mark.parametrize("prioritised", [False, True])
def test_replay_draws_in_proportion_and_forgets_the_oldest(prioritised):
    memory = Memory(150, prioritised)
    for first in (0, 100):
        transitions = np.zeros(100, TRANSITION)
        transitions["reward"] = np.arange(first, first + 100)
        memory.add(transitions, np.ones(100, np.float32))
    memory.prioritise(np.array([70]), np.array([149.0]))
    slots = memory.sample(20_000, np.random.default_rng(0))
    assert set(memory.transitions["reward"][slots]) == set(range(50, 200))
    assert np.mean(slots == 70) == pytest.approx(0.5 if prioritised else 1 / 150, abs=0.003)


@pytest.mark.parametrize(
    ("fusion", "update"),
    [(Fusion.CONCATENATION, Update.STORED), (Fusion.GATED_ATTENTION, Update.DOUBLE)],
)
def test_reward_teaches_the_worth_of_the_last_step(fusion, update):
    small = {**SMALL, "precision": "auto", "batch_size": 64, "replay_capacity": 5000}
    learner = Learner(Settings(**small, fusion=fusion, update=update, iterations=100))
    beside_red = np.array([[0, 5, 15, 25, 35]])  # told "Go to the red"
    before = learner.encode(learner.network).values(beside_red)[0]
    while learner.iteration < 100:
        learner.advance()
    after = learner.encode(learner.network).values(beside_red)[0]
    assert before.max() < 1 < 3 < after[Action.RIGHT]
    assert after[Action.RIGHT] > after[Action.LEFT] + 1


def test_a_saved_agent_acts_as_its_plain_network_would(tmp_path, brief_run):
    learner = Learner(BRIEF)
    network, frames = learner.network, PAPER_LAYOUT.all_frames()
    for parameter in network.parameters():  # so that the action depends on the frames
        parameter.data *= 4 * (parameter.ndim > 1)
    save_file(network.state_dict(), tmp_path / WEIGHTS)
    (tmp_path / MANIFEST).symlink_to(brief_run[0] / MANIFEST)
    stacks = frames[np.random.default_rng(0).integers(100, size=(20, 4))]
    tokens = learner.vocabulary.tokens(["Go to the blue"] * 20)
    expected = network(torch.from_numpy(stacks), tokens).argmax(dim=1).tolist()
    policy = DqnAgent(tmp_path).accept("Go to the blue", PAPER_LAYOUT.planes())
    assert [policy(stack) for stack in stacks] == expected
    assert len(set(expected)) > 1


def test_a_resumed_run_ends_exactly_like_an_unbroken_one(tmp_path, brief_run):
    def interrupt(manifest):
        if manifest.iteration == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(tmp_path, BRIEF, watch=interrupt)
    checkpoint = (tmp_path / CHECKPOINT).read_bytes()
    (tmp_path / CHECKPOINT).write_bytes(checkpoint[:1000])
    with pytest.raises(InputError, match="can't read"):
        train(tmp_path, Settings(), resume=True)
    (tmp_path / CHECKPOINT).write_bytes(checkpoint)
    seen = []
    resumed = train(tmp_path, Settings(), resume=True, watch=lambda m: seen.append(m.iteration))
    folder, unbroken = brief_run
    assert seen == [6]
    assert resumed.curves == unbroken.curves
    assert (tmp_path / WEIGHTS).read_bytes() == (folder / WEIGHTS).read_bytes()
    assert {path.name for path in tmp_path.iterdir()} == {MANIFEST, WEIGHTS, CURVES}


def test_a_run_ended_before_any_checkpoint_starts_again_with_its_own_settings(tmp_path):
    def interrupt(_):
        raise KeyboardInterrupt

    settings = BRIEF.model_copy(update={"checkpoint_every": 10})
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path, settings, watch=interrupt)
    with pytest.raises(InputError, match="first checkpoint"):
        DqnAgent(tmp_path)
    assert train(tmp_path, Settings(), resume=True).settings == settings


def test_a_run_is_neither_overwritten_nor_resumed_differently(brief_run):
    with pytest.raises(InputError, match="already holds a run"):
        train(brief_run[0], BRIEF)
    with pytest.raises(InputError, match="has fusion cat, not ga"):
        train(brief_run[0], Settings(fusion="ga"), resume=True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format 2"),
        ({"words": ["go"]}, "not this agent's network"),
        ({"settings": {"fusion": "sum"}}, "settings.fusion"),
    ],
)
def test_a_bad_folder_is_explained(tmp_path, brief_run, change, message):
    manifest = json.loads((brief_run[0] / MANIFEST).read_text())
    (tmp_path / MANIFEST).write_text(json.dumps(manifest | change))
    (tmp_path / WEIGHTS).symlink_to(brief_run[0] / WEIGHTS)
    with pytest.raises(InputError, match=message):
        DqnAgent(tmp_path)


def test_a_grid_of_another_size_is_refused(brief_run):
    grid = Board.random(7, np.random.default_rng(0)).layout.planes()
    with pytest.raises(Refused, match="side 10"):
        DqnAgent(brief_run[0]).accept("Go to the red", grid)
