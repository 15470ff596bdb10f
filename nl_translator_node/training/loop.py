"""The training loop that all four kinds of model share."""

import copy
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from torch import Tensor, nn


class Epoch(NamedTuple):
    """`seconds` is this network's CPU time so far, without validation."""

    member: int
    epoch: int
    loss: float
    accuracy: float
    seconds: float


@dataclass
class Run:
    """The user's choices, and what happened. `on_epoch` also gets the number of epochs in all."""

    seed: int = 0
    epochs: int | None = None
    on_epoch: Callable[[Epoch, int], None] = lambda epoch, total: None
    history: list[Epoch] = field(default_factory=list)


class Schedule(NamedTuple):
    """With `anneal`, the rate rises for a moment, then falls to zero, and gradients are clipped."""

    epochs: int
    learning_rate: float
    anneal: bool = False
    member: int = 0
    members: int = 1


def fit(
    network: nn.Module,
    losses: Callable[[], Iterable[tuple[Tensor, float]]],
    validate: Callable[[], float],
    schedule: Schedule,
    run: Run,
) -> None:
    """Trains with Adam, and keeps the epoch whose validation accuracy is best (the last of equals).

    `losses` makes one epoch: each batch's loss, with the share of the epoch done before it.
    """
    betas = (0.9, 0.98 if schedule.anneal else 0.999)
    optimiser = torch.optim.Adam(network.parameters(), schedule.learning_rate, betas, fused=True)
    best, best_weights, seconds = -1.0, network.state_dict(), 0.0
    for epoch in range(schedule.epochs):
        network.train()
        started, values = time.process_time(), []
        for loss, share in losses():
            optimiser.zero_grad()
            loss.backward()
            if schedule.anneal:
                done = (epoch + share) / schedule.epochs
                factor = min(0.1 + done / 0.04, 1.0, 1.6 * (1 - done))
                optimiser.param_groups[0]["lr"] = schedule.learning_rate * factor
                nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
            optimiser.step()
            values.append(loss.item())
        seconds += time.process_time() - started
        network.eval()
        accuracy = validate()
        if accuracy >= best:
            best, best_weights = accuracy, copy.deepcopy(network.state_dict())
        mean = sum(values) / len(values)
        run.history.append(Epoch(schedule.member, epoch + 1, mean, accuracy, seconds))
        run.on_epoch(run.history[-1], schedule.epochs * schedule.members)
    network.load_state_dict(best_weights)
