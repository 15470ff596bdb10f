"""The learning algorithm: play with a frozen copy, replay, and test greedily."""

import copy

import numpy as np
import torch
from pydantic import BaseModel
from torch.nn import functional

from gridworld_sim.agents.dqn.encoding import Encoding, product_type
from gridworld_sim.agents.dqn.network import QNetwork
from gridworld_sim.agents.dqn.patches import Patches
from gridworld_sim.agents.dqn.replay import Memory
from gridworld_sim.agents.dqn.rollout import Player, Transitions, advanced
from gridworld_sim.agents.dqn.settings import Replay, Settings, Update
from gridworld_sim.agents.dqn.vocabulary import Vocabulary
from gridworld_sim.board import Board
from gridworld_sim.language import training_split
from gridworld_sim.layout import PAPER_LAYOUT


class Progress(BaseModel):
    """A point of the learning curves: a greedy test on the training sentences."""

    iteration: int
    epsilon: float
    loss: float  # mean squared error, averaged since the last point
    success: float  # 0 to 1
    steps: float  # mean; a failure counts as the step limit


class Learner:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.iteration = 0
        self.generator = np.random.default_rng(settings.seed)
        sentences, _ = training_split(settings.subset, settings.held_out)
        texts, orders = [s.text for s in sentences], [s.order for s in sentences]
        self.vocabulary = Vocabulary(texts)
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(settings.seed)
            self.network = QNetwork(settings.fusion, len(self.vocabulary), PAPER_LAYOUT.size)
        self.optimiser = torch.optim.Adam(
            self.network.parameters(), settings.learning_rate, fused=True
        )
        self.memory = Memory(settings.replay_capacity, settings.replay is Replay.PRIORITISED)
        self._frozen = copy.deepcopy(self.network).requires_grad_(False)
        self._player = Player(Board(PAPER_LAYOUT), orders, settings.step_limit, settings.discount)
        self._patches = Patches(PAPER_LAYOUT.all_frames(), self.network.convolutions)
        self._tokens = self.vocabulary.tokens(texts)
        self._dtype = product_type(settings.precision)

    def advance(self) -> Progress:
        """Learns up to the next greedy test."""
        settings = self.settings
        losses = []
        for _ in range(settings.test_every):
            if self.iteration < settings.iterations:
                losses += self._learn_from_one_copy()
        episodes = self._player.play(self._freeze(), [0.0], self.generator)
        steps = np.where(episodes.succeeded, episodes.played.sum(axis=1), settings.step_limit)
        return Progress(
            iteration=self.iteration,
            epsilon=settings.epsilon(self.iteration),
            loss=float(np.mean(losses)),
            success=episodes.succeeded.mean(),
            steps=steps.mean(),
        )

    def _learn_from_one_copy(self) -> list[float]:
        """The copy acts until the next refresh, so all its episodes can be played at once."""
        settings, frozen = self.settings, self._freeze()
        end = min(self.iteration + settings.refresh_every, settings.iterations)
        epsilons = [settings.epsilon(iteration) for iteration in range(self.iteration, end)]
        episodes = self._player.play(frozen, epsilons, self.generator)
        priorities = abs(episodes.transitions["target"] - episodes.values) + settings.priority_floor
        losses = []
        for rows in np.split(np.arange(len(priorities)), len(epsilons)):
            played = episodes.played[rows]
            self.memory.add(episodes.transitions[rows][played], priorities[rows][played])
            losses.append(self.update(frozen))
        self.iteration = end
        return losses

    def update(self, frozen: Encoding) -> float:
        """One gradient step, without importance weights, as the authors take it. Gives the loss."""
        slots = self.memory.sample(self.settings.batch_size, self.generator)
        batch = self.memory.transitions[slots]
        online = self.encode(self.network)
        actions = torch.from_numpy(batch["action"].astype(np.int64))
        values = online.values(batch["state"].astype(np.int64)).gather(1, actions[:, None])[:, 0]
        targets = self.targets(batch, online, frozen)
        loss = functional.mse_loss(values, targets)
        self.optimiser.zero_grad()
        loss.backward()
        self.optimiser.step()
        errors = (targets - values).detach().abs().numpy()
        self.memory.prioritise(slots, errors + self.settings.priority_floor)
        return loss.item()

    @torch.no_grad()
    def targets(self, batch: Transitions, online: Encoding, frozen: Encoding) -> torch.Tensor:
        if self.settings.update is Update.STORED:
            return torch.from_numpy(batch["target"].copy())
        states = advanced(batch["state"].astype(np.int64), batch["next_cell"])
        values = frozen.values(states)
        preferences = online.values(states) if self.settings.update is Update.DOUBLE else values
        best = values.gather(1, preferences.argmax(dim=1, keepdim=True))[:, 0].numpy()
        return torch.from_numpy(batch["reward"] + self.settings.discount * best * ~batch["ended"])

    def encode(self, network: QNetwork) -> Encoding:
        return Encoding(network, self._patches, self._tokens, self._dtype)

    def _freeze(self) -> Encoding:
        self._frozen.load_state_dict(self.network.state_dict())
        return self.encode(self._frozen)
