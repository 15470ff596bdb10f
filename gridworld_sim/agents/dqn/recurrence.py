"""A GRU's last state, with a backward pass that forms the weights' gradient in one product.

torch's own GRU forms it again at every position, and has no fast bfloat16 path on a CPU.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional


def last_state(embedding: nn.Embedding, gru: nn.GRU, tokens: Tensor, dtype: torch.dtype) -> Tensor:
    """Equals `gru(embedding(tokens))[1][0]`; the recurrent products are in `dtype`."""
    weights = dict(gru.named_parameters())
    by_word = functional.linear(embedding.weight, weights["weight_ih_l0"], weights["bias_ih_l0"])
    words = functional.one_hot(tokens.T, len(by_word)).float()
    recurrent = weights["weight_hh_l0"].to(dtype)
    recur: Callable[..., Tensor] = _Recurrence.apply
    return recur(words @ by_word, recurrent, weights["bias_hh_l0"])


class _Recurrence(torch.autograd.Function):
    """Tensors are [position, sentence, ...]; gates are in torch's order: reset, keep, new."""

    @staticmethod
    def forward(context: Any, inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:  # noqa: ANN401
        length, count, width = len(inputs), inputs.shape[1], weight.shape[1]
        inputs = inputs.view(length, count, 3, width)
        states = inputs.new_zeros(length + 1, count, width)
        echoes = torch.empty_like(inputs)  # what the previous state adds to each gate
        switches = inputs.new_empty(length, count, 2, width)
        news = inputs.new_empty(length, count, width)
        transposed = weight.T
        for at, (given, echo, switch, new) in enumerate(
            zip(inputs, echoes, switches, news, strict=True)
        ):
            state = states[at]
            torch.add(bias, state.to(weight.dtype) @ transposed, out=echo.view(count, -1))
            reset, keep = torch.add(given[:, :2], echo[:, :2], out=switch).sigmoid_().unbind(1)
            torch.addcmul(given[:, 2], reset, echo[:, 2], out=new)
            new.mul_(2).sigmoid_().mul_(2).sub_(1)  # tanh, which torch computes more slowly
            torch.lerp(new, state, keep, out=states[at + 1])
        context.save_for_backward(weight, states[:-1], echoes[:, :, 2], switches, news)
        return states[-1].clone()

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor]:  # noqa: ANN401
        weight, states, new_echoes, switches, news = context.saved_tensors
        resets, keeps = switches.unbind(2)
        # The slope of each state in its gates' inputs; the loop scales it into a gradient.
        to_new = (1 - keeps) * (1 - news * news)
        to_new_echo = to_new * resets
        to_reset = to_new_echo * new_echoes * (1 - resets)
        to_keep = (states - news) * keeps * (1 - keeps)
        to_echoes = torch.stack([to_reset, to_keep, to_new_echo], dim=2)
        (gradient,) = gradients
        for at in reversed(range(len(states))):
            to_new[at].mul_(gradient)
            to_echo = to_echoes[at].mul_(gradient[:, None]).flatten(1)
            gradient = (gradient * keeps[at]).add_(to_echo.to(weight.dtype) @ weight)
        rows = to_echoes.flatten(2).flatten(0, 1)
        to_weight = rows.to(weight.dtype).T @ states.flatten(0, 1).to(weight.dtype)
        to_bias = rows.sum(dim=0)
        to_echoes[:, :, 2] = to_new  # which makes them the inputs' gradients
        return to_echoes.flatten(2), to_weight, to_bias
