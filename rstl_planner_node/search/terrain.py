"""A roadmap as one formula sees it, and Dijkstra's sweep over it within one automaton state."""

import copy
import heapq
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstl_planner_node.arrays import Flags, Floats, Ints
from rstl_planner_node.compiled import kernel
from rstl_planner_node.search.budget import Budget
from rstl_planner_node.search.roadmap import Graph, Roadmap
from rstl_planner_node.search.state import Labels, State

BARRED, PASS, EXIT, GOAL = range(4)  # what a sweep does at a node
NOWHERE = -1


class Layer(NamedTuple):
    """Each node's least known cost, and the node before it; negative where a sweep was seeded."""

    costs: Floats
    parents: Ints

    def path_to(self, node: int) -> list[int]:
        path = [node]
        while (node := self.parents.item(node)) >= 0:
            path.append(node)
        return path[::-1]


class Terrain:
    """`letters` are the distinct sets of the given propositions that hold somewhere.

    `tolls` multiply the lengths at each node; an infinite one closes it.
    """

    def __init__(
        self,
        roadmap: Roadmap,
        propositions: Labels,
        budget: Budget,
        tolls: Floats | None = None,
    ) -> None:
        self.roadmap, self.budget, self.size = roadmap, budget, len(roadmap.kinds)
        self.tolls = np.ones(self.size) if tolls is None else tolls
        numbers: dict[Labels, int] = {}
        letters = [
            numbers.setdefault(own & propositions, len(numbers)) for own in roadmap.grid.labels
        ]
        self.letters = list(numbers)
        self.letter_of_kind = np.array(letters, np.int32)
        self.letter_of = self.letter_of_kind[roadmap.kinds]
        self._successors: dict[State, list[State]] = {}
        self._distances: dict[tuple[bytes, bytes], Floats] = {}

    def closed_at(self, nodes: Ints) -> "Terrain":
        closed = copy.copy(self)
        closed.tolls, closed._distances = self.tolls.copy(), {}
        closed.tolls[nodes] = math.inf
        return closed

    def labels(self, node: int) -> Labels:
        return self.letters[self.letter_of.item(node)]

    def where(self, test: Callable[[Labels], bool]) -> Flags:
        """The nodes whose labels pass a test."""
        return np.array([test(letter) for letter in self.letters], np.bool_)[self.letter_of]

    def successors(self, state: State) -> list[State]:
        """The state that each letter leads to."""
        if state not in self._successors:
            self._successors[state] = state.after_each(self.letters)
        return self._successors[state]

    def roles(self, state: State) -> Ints:
        """What each letter is to a sweep within the state."""
        after = self.successors(state)
        roles = [PASS if other == state else BARRED if other.is_dead else EXIT for other in after]
        return np.array(roles, np.int32)

    def new_layer(self) -> Layer:
        return Layer(np.full(self.size, math.inf), np.full(self.size, NOWHERE, np.int32))

    def sweep(self, layer: Layer, seeds: Ints, roles: Ints, ceilings: Floats) -> tuple[Ints, int]:
        """Spread the seeds' costs, keeping each node's under its ceiling.

        Returns the EXIT nodes improved, cheapest first, and the GOAL that ended it, or NOWHERE.
        """
        self.budget.check()
        return _sweep(self.roadmap.graph, self.tolls, layer, seeds, roles, ceilings)

    def distances(self, seeds: Ints, roles: Ints) -> Floats:
        """A flood's costs, remembered for the next search on this terrain."""
        if (key := (seeds.tobytes(), roles.tobytes())) not in self._distances:
            self._distances[key] = self.flood(seeds, roles)[0].costs
        return self._distances[key]

    def flood(self, seeds: Ints, roles: Ints) -> tuple[Layer, Ints]:
        """Costs from the nearest seed, and the exits met. `roles` are by node, as in `sweep`."""
        layer = self.new_layer()
        layer.costs[seeds] = 0.0
        exits, _ = self.sweep(layer, seeds.astype(np.int32), roles, np.full(self.size, math.inf))
        return layer, exits


@kernel
def _sweep(
    graph: Graph, tolls: Floats, layer: Layer, seeds: Ints, roles: Ints, ceilings: Floats
) -> tuple[Ints, int]:
    offsets, targets, lengths = graph
    costs, parents = layer
    exits, count = np.empty(len(costs), np.int32), 0
    heap = [(0.0, seeds[0])] * 0
    for seed in seeds:
        heapq.heappush(heap, (costs[seed], seed))
    while heap:
        cost, node = heapq.heappop(heap)
        if cost > costs[node]:
            continue
        if roles[node] == GOAL:
            return exits[:count], node
        if roles[node] == EXIT:
            exits[count] = node
            count += 1
        elif roles[node] == PASS:
            for edge in range(offsets[node], offsets[node + 1]):
                other = targets[edge]
                total = cost + lengths[edge] * (tolls[node] + tolls[other]) / 2
                if total < costs[other] - 1e-9 and total < ceilings[other] and roles[other]:
                    costs[other], parents[other] = total, node
                    heapq.heappush(heap, (total, other))
    return exits[:count], NOWHERE
