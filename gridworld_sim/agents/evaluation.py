"""Scores any agent in the registered environment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.vector import SyncVectorEnv

from gridworld_sim.agents.contract import Agent, Policy
from gridworld_sim.board import Action
from gridworld_sim.env import make_stacked
from gridworld_sim.language import (
    TEST_SUBGOALS,
    TRAIN_SUBGOALS,
    Instruction,
    Subset,
    instructions,
    random_instruction,
    training_split,
)
from wayword_core.errors import CommandError

_AT_ONCE = 16  # environments; those that finish early idle until the rest have


class Result(NamedTuple):
    """`refusal` is why the agent declined or gave up, if it did."""

    instruction: Instruction
    succeeded: bool
    is_shortest: bool = False
    refusal: str = ""


@dataclass(frozen=True)
class Scores:
    """Shares from 0 to 1. `train` covers the sentences trained on, and `held_out` the others.

    `comma` counts only sentences without a "but": the paper's figures in brackets. `shortest`
    and `refused` are shares of all the test sentences.
    """

    train_success: float
    test_success: float
    train_comma_success: float
    test_comma_success: float | None
    held_out_success: float | None
    test_shortest: float
    test_refused: float
    train_instructions: int
    test_instructions: int


def evaluate(
    agent: Agent,
    subset: Subset,
    test: Sequence[Instruction] | None = None,
    seed: int = 0,
    **environment: Any,  # noqa: ANN401
) -> Scores:
    """`test` is the paper's split unless given. `environment` goes to MultiGoalEnv."""
    known, _ = training_split(agent.subset or subset, agent.held_out)
    sentences = instructions(subset, TRAIN_SUBGOALS)
    splits = (
        [sentence for sentence in sentences if sentence in known],
        [sentence for sentence in sentences if sentence not in known],
        test or instructions(subset, TEST_SUBGOALS),
    )
    trained, held_out, tested = (play(agent, split, seed, **environment) for split in splits)
    tested_commas = without_but(tested)
    return Scores(
        train_success=success(trained),
        test_success=success(tested),
        train_comma_success=success(without_but(trained)),
        test_comma_success=success(tested_commas) if tested_commas else None,
        held_out_success=success(held_out) if held_out else None,
        test_shortest=fmean(result.is_shortest for result in tested),
        test_refused=fmean(bool(result.refusal) for result in tested),
        train_instructions=len(trained),
        test_instructions=len(tested),
    )


def drawn_test(subset: Subset, subgoals: int, count: int, seed: int) -> list[Instruction]:
    generator = np.random.default_rng(seed)
    return [random_instruction(subset, subgoals, generator) for _ in range(count)]


def success(results: Sequence[Result]) -> float:
    return fmean(result.succeeded for result in results)


def without_but(results: Sequence[Result]) -> list[Result]:
    return [result for result in results if result.instruction.subset is Subset.COMMA]


def play(
    agent: Agent,
    sentences: Sequence[Instruction],
    seed: int = 0,
    **environment: Any,  # noqa: ANN401
) -> list[Result]:
    """One episode of each sentence; the nth is reset with `seed + n`."""
    results = []
    for first in range(0, len(sentences), _AT_ONCE):
        some = sentences[first : first + _AT_ONCE]
        makers = [partial(make_stacked, instruction=each.text, **environment) for each in some]
        environments = SyncVectorEnv(makers, copy=False)
        results += _play_together(agent, some, environments, seed + first)
        environments.close()
    return results


def _play_together(
    agent: Agent,
    sentences: Sequence[Instruction],
    environments: gymnasium.vector.VectorEnv[Any, Any, Any],
    seed: int,
) -> list[Result]:
    observation, _ = environments.reset(seed=seed)
    policies: dict[int, Policy] = {}
    results: dict[int, Result] = {}
    steps = 0
    while playing := [n for n in range(len(sentences)) if n not in results]:
        actions = np.full(len(sentences), Action.UP)
        for n in playing:
            frames = observation["grid"][n]
            try:
                if steps == 0:
                    policies[n] = agent.accept(sentences[n].text, frames[-1])
                actions[n] = policies[n](frames)
            except CommandError as error:
                results[n] = Result(sentences[n], succeeded=False, refusal=error.reason)
        observation, _, terminated, truncated, info = environments.step(actions)
        steps += 1
        for n in np.flatnonzero(terminated | truncated).tolist():
            succeeded = bool(info["is_success"][n])
            is_shortest = succeeded and steps == info["fewest_steps"][n]
            results.setdefault(n, Result(sentences[n], succeeded, bool(is_shortest)))
    return [results[n] for n in range(len(sentences))]
