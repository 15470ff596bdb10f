"""A trained network as an agent that acts greedily."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import torch

from gridworld_sim.agents.contract import Policy
from gridworld_sim.agents.dqn.encoding import Encoding
from gridworld_sim.agents.dqn.folder import WEIGHTS, read_manifest, read_tensors
from gridworld_sim.agents.dqn.network import QNetwork
from gridworld_sim.agents.dqn.patches import Patches
from gridworld_sim.agents.dqn.vocabulary import Vocabulary
from gridworld_sim.board import Action
from gridworld_sim.language import Subset
from gridworld_sim.layout import PAPER_LAYOUT, Layout, Planes
from wayword_core.errors import InputError, Refused


class DqnAgent:
    """Computes in float32, however it was trained. Raises InputError for a bad folder."""

    def __init__(self, folder: Path) -> None:
        torch.set_num_threads(1)
        manifest = read_manifest(folder)
        if not manifest.curves:
            raise InputError(f"the run in {folder} has not reached its first checkpoint")
        self.subset: Subset | None = manifest.settings.subset
        self.held_out = manifest.settings.held_out
        self._vocabulary = Vocabulary(manifest.words)
        network = QNetwork(manifest.settings.fusion, len(self._vocabulary), PAPER_LAYOUT.size)
        try:
            network.load_state_dict(read_tensors(folder / WEIGHTS))
        except RuntimeError as error:
            raise InputError(f"{folder / WEIGHTS} is not this agent's network") from error
        self._network = network.requires_grad_(False)
        self._patches = lru_cache(maxsize=1)(self._find_patches)

    def accept(self, instruction: str, grid: Planes) -> Policy:
        layout = Layout.seen_in(grid)
        if layout.size != PAPER_LAYOUT.size:
            raise Refused(f"my network only fits a grid of side {PAPER_LAYOUT.size}")
        tokens = self._vocabulary.tokens([instruction])
        encoding = Encoding(self._network, self._patches(layout), tokens, torch.float32)

        @cache  # a lost agent goes round and round the same few states
        def best_action(*cells: int) -> Action:
            return Action(int(encoding.values(np.array([[0, *cells]])).argmax()))

        return lambda frames: best_action(*frames[:, -1].reshape(len(frames), -1).argmax(axis=1))

    def _find_patches(self, layout: Layout) -> Patches:
        return Patches(layout.all_frames(), self._network.convolutions)
