"""The paper's network, written plainly. `encoding.py` computes the same values faster."""

import torch
from torch import Tensor, nn

from gridworld_sim.agents.dqn.settings import Fusion
from gridworld_sim.board import Action
from gridworld_sim.layout import PLANES, STACKED_FRAMES

CHANNELS = 64  # of the last convolution
WIDTH = 256  # of a frame's vector, and of the instruction's
_EMBEDDING = 128
_HIDDEN = 512  # of each head


class QNetwork(nn.Module):
    """A dueling network. As in the authors' code, the value head has an output for each action."""

    def __init__(self, fusion: Fusion, vocabulary_size: int, grid_size: int) -> None:
        super().__init__()
        self.convolutions = nn.ModuleList(
            [
                nn.Conv2d(PLANES, 128, 3),
                nn.Conv2d(128, CHANNELS, 2),
                nn.Conv2d(CHANNELS, CHANNELS, 2),
            ]
        )
        self.projection = nn.Linear(CHANNELS * (grid_size - 4) ** 2, WIDTH)
        self.embedding = nn.Embedding(vocabulary_size, _EMBEDDING)
        self.gru = nn.GRU(_EMBEDDING, WIDTH, batch_first=True)
        self.gate = nn.Linear(WIDTH, CHANNELS) if fusion is Fusion.GATED_ATTENTION else None
        parts = STACKED_FRAMES + (self.gate is None)
        self.hidden = nn.Linear(parts * WIDTH, 2 * _HIDDEN)  # both heads' first layers, as one
        self.value, self.advantage = (
            nn.Sequential(nn.Linear(_HIDDEN, WIDTH), nn.Linear(WIDTH, len(Action)))
            for _ in range(2)
        )

    def forward(self, frames: Tensor, tokens: Tensor) -> Tensor:
        """[sample, frame, plane, x, y] and [sample, position] to Q-values [sample, action]."""
        text = self.gru(self.embedding(tokens))[1][0]
        maps = frames.flatten(0, 1)
        for convolution in self.convolutions:
            maps = convolution(maps).relu()
        maps = maps.unflatten(0, frames.shape[:2])
        if self.gate:
            maps = maps * self.gate(text).sigmoid()[:, None, :, None, None]
        seen = self.projection(maps.flatten(2)).relu().flatten(1)
        fused = seen if self.gate else torch.cat([seen, text], dim=1)
        for_value, for_advantage = self.hidden(fused).relu().chunk(2, dim=1)
        advantage = self.advantage(for_advantage)
        values: Tensor = self.value(for_value) + advantage - advantage.mean(dim=1, keepdim=True)
        return values
