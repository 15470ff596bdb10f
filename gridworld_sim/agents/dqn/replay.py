"""Experience replay, uniform or in proportion to priority."""

import numpy as np
from numpy.typing import NDArray

from gridworld_sim.agents.dqn.rollout import TRANSITION, Transitions
from gridworld_sim.layout import Floats, Ints

_BLOCK = 64  # slots whose priorities are kept summed


class Memory:
    """A ring of transitions. Priorities are a two-level sum tree, which suits array operations."""

    def __init__(self, capacity: int, prioritised: bool) -> None:
        self.added = 0
        self.transitions = np.zeros(capacity, TRANSITION)
        self._prioritised = prioritised
        self._priorities = np.zeros((-(-capacity // _BLOCK), _BLOCK), np.float32)
        self._sums = np.zeros(len(self._priorities))

    def __len__(self) -> int:
        return min(self.added, len(self.transitions))

    def add(self, transitions: Transitions, priorities: Floats) -> None:
        slots = (self.added + np.arange(len(transitions))) % len(self.transitions)
        self.transitions[slots] = transitions
        self.prioritise(slots, priorities)
        self.added += len(transitions)

    def prioritise(self, slots: Ints, priorities: Floats) -> None:
        self._priorities.flat[slots] = priorities
        blocks = np.unique(slots // _BLOCK)
        self._sums[blocks] = self._priorities[blocks].sum(axis=1, dtype=np.float64)

    def sample(self, count: int, generator: np.random.Generator) -> Ints:
        """Slots, with replacement; by priority, one from each of `count` equal strata."""
        if not self._prioritised:
            return generator.integers(len(self), size=count)
        ends = self._sums.cumsum()
        marks = (np.arange(count) + generator.random(count)) / count * ends[-1]
        blocks = ends.searchsorted(marks)
        within = marks - (ends - self._sums)[blocks]
        running = self._priorities[blocks].cumsum(axis=1, dtype=np.float64)
        slots: Ints = blocks * _BLOCK + (running < within[:, None]).sum(axis=1)
        return slots.clip(max=len(self) - 1)  # rounding can pass the last one

    def state(self) -> dict[str, NDArray[np.generic]]:
        return {
            "added": np.array(self.added),
            "transitions": self.transitions[: len(self)].view(np.uint8),
            "priorities": self._priorities.ravel()[: len(self)],
        }

    def restore(self, state: dict[str, NDArray[np.generic]]) -> None:
        self.added = int(state["added"].item())
        self.transitions[: len(self)] = state["transitions"].view(TRANSITION)
        self.prioritise(np.arange(len(self)), state["priorities"].astype(np.float32))
