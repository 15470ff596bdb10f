"""Plays many episodes in step, on the board's tables, without drawing any frame."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gridworld_sim.agents.dqn.encoding import Encoding
from gridworld_sim.board import Action, Board
from gridworld_sim.language import Order
from gridworld_sim.layout import STACKED_FRAMES, Flags, Floats, Ints

STATE_SIZE = 1 + STACKED_FRAMES
TRANSITION = np.dtype(
    [
        ("state", np.int16, STATE_SIZE),
        ("next_cell", np.int16),
        ("action", np.int8),
        ("ended", np.bool_),
        ("reward", np.float32),
        ("target", np.float32),  # by the network that played
    ]
)
Transitions = np.ndarray[tuple[int, ...], np.dtype[np.void]]


class Episodes(NamedTuple):
    """The first three are [episode, step]; `played` marks the steps before each episode's end."""

    transitions: Transitions
    values: Floats  # of the actions taken
    played: Flags
    succeeded: Flags


def advanced(states: Ints, cells: Ints) -> Ints:
    """The states after the agent has moved to these cells."""
    return np.concatenate([states[:, :1], states[:, 2:], cells[:, None]], axis=1)


class Player:
    """As in the authors' code, an episode that runs out of steps counts as ended."""

    def __init__(
        self, board: Board, orders: Sequence[Order], step_limit: int, discount: float
    ) -> None:
        self._board, self._step_limit, self._discount = board, step_limit, discount
        self._lengths = np.array([len(order) for order in orders])
        self._goals = np.zeros((len(orders), self._lengths.max()), np.int64)
        for goals, order in zip(self._goals, orders, strict=True):
            goals[: len(order)] = order

    def play(
        self, encoding: Encoding, epsilons: Sequence[float], generator: np.random.Generator
    ) -> Episodes:
        """For each rate of exploration in turn, one episode of each instruction."""
        count = len(epsilons) * len(self._goals)
        shape = count, self._step_limit
        explores = generator.random(shape) < np.repeat(epsilons, len(self._goals))[:, None]
        guesses = generator.integers(len(Action), size=shape)
        transitions = np.zeros(shape, TRANSITION)
        values = np.zeros((count, self._step_limit + 1, len(Action)), np.float32)
        played, succeeded = np.zeros(shape, np.bool_), np.zeros(count, np.bool_)
        live, stages = np.arange(count), np.zeros(count, np.int64)
        states = np.full((count, STATE_SIZE), self._board.start)
        states[:, 0] = live % len(self._goals)
        for at in range(self._step_limit):
            values[live, at] = now = self._values(encoding, states)
            actions = np.where(explores[live, at], guesses[live, at], now.argmax(axis=1))
            told = states[:, 0]
            is_last = stages + 1 == self._lengths[told]
            step = self._board.step(states[:, -1], actions, self._goals[told, stages], is_last)
            ended = step.succeeded | step.failed | (at + 1 == self._step_limit)
            record = transitions[:, at]
            record["state"][live], record["action"][live] = states, actions
            record["next_cell"][live], record["reward"][live] = step.cell, step.reward
            record["ended"][live], played[live, at], succeeded[live] = ended, True, step.succeeded
            if ended.all():
                break
            live, stages = live[~ended], (stages + step.reached)[~ended]
            states = advanced(states, step.cell)[~ended]
        transitions["target"] = transitions["reward"] + self._discount * values[:, 1:].max(axis=2)
        taken = np.take_along_axis(values[:, :-1], transitions["action"][..., None], axis=2)
        return Episodes(transitions, taken[..., 0], played, succeeded)

    def _values(self, encoding: Encoding, states: Ints) -> Floats:
        """Episodes of one instruction often run together, so each distinct state is asked once."""
        sizes = len(self._goals), *[self._board.layout.size**2] * STACKED_FRAMES
        keys = np.ravel_multi_index(tuple(states.T), sizes)
        _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
        return encoding.values(states[firsts]).numpy()[numbers]
