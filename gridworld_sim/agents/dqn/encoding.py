"""The network's Q-values, with each frame and each instruction encoded once."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from gridworld_sim.agents.dqn.network import WIDTH, QNetwork
from gridworld_sim.agents.dqn.patches import Patches, sum_rows
from gridworld_sim.agents.dqn.recurrence import last_state
from gridworld_sim.agents.dqn.settings import Precision
from gridworld_sim.layout import STACKED_FRAMES, Ints


def resolved(precision: Precision) -> Precision:
    """What AUTO means on this CPU. Emulated bfloat16 is slower than float32."""
    if precision is not Precision.AUTO:
        return precision
    is_native = torch.cpu.get_capabilities().get("avx512_bf16", False)
    return Precision.BFLOAT16 if is_native else Precision.FLOAT32


def product_type(precision: Precision) -> torch.dtype:
    return torch.bfloat16 if resolved(precision) is Precision.BFLOAT16 else torch.float32


class Encoding:
    """A network's present weights, applied to a layout's frames and to some instructions.

    A state is a row of integers: the instruction's index, then the agent's last four cells.
    """

    def __init__(
        self, network: QNetwork, patches: Patches, tokens: Tensor, dtype: torch.dtype
    ) -> None:
        maps = patches.convolve(network.convolutions, dtype)
        texts = last_state(network.embedding, network.gru, tokens, dtype)
        self._hidden = (
            _Gated(network, maps, network.gate(texts).sigmoid().to(dtype))
            if network.gate
            else _Concatenated(network, maps, texts.to(dtype))
        )
        # Nothing after the hidden layer's ReLU is non-linear, so it all folds into one small map.
        value, value_bias = _folded(network.value)
        advantage, advantage_bias = _folded(network.advantage)
        self._output = torch.cat([value, advantage - advantage.mean(dim=0)], dim=1)
        self._output_bias = value_bias + advantage_bias - advantage_bias.mean()

    def values(self, states: Ints) -> Tensor:
        """Q-values: [state, action]."""
        rows = torch.from_numpy(states)
        hidden = self._hidden(rows[:, :1], rows[:, 1:]).relu_().float()
        return functional.linear(hidden, self._output, self._output_bias)


class _Concatenated:
    """The hidden layer is a sum of five rows of a table: one for each frame, one for the text."""

    def __init__(self, network: QNetwork, maps: Tensor, texts: Tensor) -> None:
        projection = network.projection.weight.to(maps.dtype)
        seen = maps.transpose(1, 2).flatten(1) @ projection.T + network.projection.bias
        seen = seen.relu_().to(maps.dtype)
        *for_frames, for_text = _by_columns(network.hidden.weight, WIDTH, maps.dtype)
        parts = [functional.linear(seen, weight).float() for weight in for_frames]
        self._table = torch.cat([*parts, functional.linear(texts, for_text) + network.hidden.bias])
        self._offsets = torch.arange(STACKED_FRAMES + 1) * len(maps)

    def __call__(self, instructions: Tensor, cells: Tensor) -> Tensor:
        return sum_rows(self._table, torch.cat([cells, instructions], dim=1) + self._offsets)


class _Gated:
    """Projects each channel of each frame apart, so that gating is a weighted sum of them."""

    def __init__(self, network: QNetwork, maps: Tensor, gates: Tensor) -> None:
        projection = _by_columns(network.projection.weight, maps.shape[1], maps.dtype)
        by_channel = maps.permute(2, 0, 1).contiguous() @ projection.mT
        self._projected = (gates @ by_channel.flatten(1)).view(-1, WIDTH).float()
        self._frames = len(maps)
        self._projection_bias = network.projection.bias
        self._weight = network.hidden.weight.to(maps.dtype)
        self._bias = network.hidden.bias.to(maps.dtype)

    def __call__(self, instructions: Tensor, cells: Tensor) -> Tensor:
        pairs = (instructions * self._frames + cells).view(-1, 1)
        seen = (sum_rows(self._projected, pairs) + self._projection_bias).to(self._weight.dtype)
        return functional.linear(seen.relu_().view(len(cells), -1), self._weight, self._bias)


def _by_columns(weight: Tensor, width: int, dtype: torch.dtype) -> Tensor:
    """[block, row, column], contiguous: strided blocks make the backward pass copy slowly."""
    return weight.to(dtype).view(len(weight), -1, width).transpose(0, 1).contiguous()


def _folded(head: nn.Sequential) -> tuple[Tensor, Tensor]:
    """The weight and bias of two linear layers in a row."""
    first, second = head
    assert isinstance(first, nn.Linear)
    assert isinstance(second, nn.Linear)
    return second.weight @ first.weight, second(first.bias)
