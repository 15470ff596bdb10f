"""What evaluation and the agent's node need of any agent."""

from collections.abc import Callable
from typing import Protocol

from gridworld_sim.board import Action
from gridworld_sim.language import Subset
from gridworld_sim.layout import Planes

# From the last frames, oldest first, to an action. One policy serves one episode, and may give
# it up by raising CommandError.
Policy = Callable[[Planes], Action]


class Agent(Protocol):
    subset: Subset | None  # whose training sentences it learnt from reward, if any
    held_out: float  # the share of the training orders that it was denied

    def accept(self, instruction: str, grid: Planes) -> Policy:
        """`grid` is the first frame. Raises CommandError for what the agent can't follow."""
