"""Timed routes on a roadmap, by moves from one zone of like labels into the next."""

from collections.abc import Hashable, Iterator

import numpy as np

from rstl_planner_node.search.product import Route
from rstl_planner_node.search.state import Labels, State
from rstl_planner_node.search.terrain import EXIT, PASS, Terrain
from rstl_planner_node.search.timed import Move, Step, outline, schedules

_GATES = 3  # ways into each other letter
_APART = 5  # blocks between ways that count as different


def timed_routes(terrain: Terrain, state: State, origin: int) -> Iterator[Route]:
    """Routes with halts that meet the formula's windows, if the terrain's costs are seconds."""
    for steps in schedules(_Zones(terrain), state, origin, terrain.budget):
        yield _route(steps)


class _Zones:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._moves: dict[int, list[Move]] = {}

    def labels(self, position: int) -> Labels:
        return self._terrain.labels(position)

    def may_end(self, position: int) -> bool:
        return True

    def vicinity(self, position: int) -> Hashable:
        roadmap = self._terrain.roadmap
        return self.labels(position), *(roadmap.cells[position] // (2 * roadmap.block)).tolist()

    def moves(self, position: int) -> list[Move]:
        if position not in self._moves:
            self._moves[position] = list(self._explore(position))
        return self._moves[position]

    def _explore(self, position: int) -> Iterator[Move]:
        """Into each neighbouring zone, and up to its threshold in case it has yet to open."""
        terrain, roadmap = self._terrain, self._terrain.roadmap
        own = terrain.letter_of == terrain.letter_of[position]
        layer, exits = terrain.flood(
            np.array([position]), np.where(own, PASS, EXIT).astype(np.int32)
        )
        for letter in np.unique(terrain.letter_of[exits]):
            gates = exits[terrain.letter_of[exits] == letter]
            for _ in range(_GATES):
                *way, gate = layer.path_to(int(gates[0]))
                crossing = (self.labels(position), float(layer.costs[gate]))
                yield Move(gate, [crossing, (self.labels(gate), 0.0)], [*way[1:], gate])
                if len(way) > 1:
                    yield Move(way[-1], [(crossing[0], float(layer.costs[way[-1]]))], way[1:])
                gaps = np.hypot(*(roadmap.cells[gates] - roadmap.cells[gate]).T)
                if not len(gates := gates[gaps > _APART * roadmap.block]):
                    break


def _route(steps: list[Step]) -> Route:
    nodes, states, halts = [steps[0].move.to], [steps[0].state], set()
    for move, _, state in steps[1:-1]:
        nodes += move.nodes
        states += [states[-1]] * len(move.nodes)
        if not move.spells:
            halts.add(len(nodes) - 1)
        if outline(state.formula) != outline(states[-1].formula):
            states[-1] = state
    return Route(nodes, states, sum(step.seconds for step in steps), halts=tuple(sorted(halts)))
