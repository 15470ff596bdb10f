"""The rules of moving, visiting and reward, for one episode or for arrays of them."""

from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

from gridworld_sim.layout import COLOURS, PLANES, Flags, Floats, Ints, Layout, check_size
from wayword_core.errors import InputError

SUCCESS_BONUS = 10.0
NOTHING = -1  # the object on an empty cell


class Action(IntEnum):
    UP = 0
    DOWN = 1
    LEFT = 2
    RIGHT = 3


OFFSETS = ((0, 1), (0, -1), (-1, 0), (1, 0))  # by action


class Step(NamedTuple):
    """What an action led to. `reward` is the shaped one."""

    cell: Ints
    reward: Floats
    reached: Flags
    succeeded: Flags
    failed: Flags


class Board:
    """A layout's tables, by cell number. Raises InputError if objects wall in part of the grid."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.start = layout.number(layout.agent)
        self._homes = [layout.number(cell) for cell in layout.objects]
        if self.start in self._homes:
            raise InputError("the agent can't start on an object")
        cells = np.arange(layout.size**2)
        moved = np.stack(np.divmod(cells, layout.size), axis=1)[:, None] + OFFSETS
        self._moves = moved.clip(0, layout.size - 1) @ (layout.size, 1)
        self._object_at = np.full(len(cells), NOTHING)
        self._object_at[self._homes] = range(len(COLOURS))
        self._distances = np.stack([self._distances_to(home) for home in self._homes])
        if np.isinf(self._distances).any():
            raise InputError("the objects wall in part of the grid")

    @classmethod
    def random(cls, size: int, generator: np.random.Generator) -> "Board":
        check_size(size)
        while True:
            numbers = generator.choice(size**2, PLANES, replace=False).tolist()
            *objects, agent = (divmod(number, size) for number in numbers)
            with suppress(InputError):
                return cls(Layout(size, tuple(objects), agent))

    def step(
        self, cell: Ints | int, action: Ints | int, goal: Ints | int, is_last: Flags | bool
    ) -> Step:
        """`goal` is the colour to visit next, and `is_last` whether it ends the instruction."""
        after = self._moves[cell, action]
        visited = self._object_at[after]
        reached = visited == goal
        succeeded, failed = reached & is_last, ~reached & (visited != NOTHING)
        progress = self._distances[goal, cell] - self._distances[goal, after]
        reward = progress * ~failed + np.float32(SUCCESS_BONUS) * succeeded
        return Step(after, reward, reached, succeeded, failed)

    def fewest_steps(self, order: Sequence[int]) -> int:
        """The length of a shortest run that visits these colours and no others."""
        legs = [self._distances[goal, self._homes[last]] for last, goal in pairwise(order)]
        return int(self._distances[order[0], self.start] + sum(legs))

    def _distances_to(self, home: int) -> Floats:
        """A path may start on another object, but not cross one."""
        crossable = self._object_at == NOTHING
        crossable[home] = True
        sources = np.flatnonzero(crossable)
        edges = np.repeat(sources, len(Action)), self._moves[sources].ravel()
        ends = edges[0].astype(np.int32), edges[1].astype(np.int32)
        graph = csr_array((np.ones(len(ends[0])), ends), shape=(len(crossable),) * 2)
        return shortest_path(graph, indices=home, unweighted=True).astype(np.float32)
