"""Timed routes on a roadmap, by moves from one zone of like labels into the next."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from rstl_planner_node.arrays import Flags
from rstl_planner_node.search.product import Route, at_rest, cheapest
from rstl_planner_node.search.state import Labels, State
from rstl_planner_node.search.terrain import EXIT, PASS, Terrain
from rstl_planner_node.search.timed import RESTING, Move, Step, outline, schedules

_GATES = 3  # ways into each other letter
_APART = 5  # blocks between ways that count as different
_COMPARED = 4  # ways through the timed part, each with the best untimed part after it
_POLISH = 20


def timed_route(
    terrain: Terrain, state: State, origin: int, turning: Flags, turn_time: float
) -> Route | None:
    """A route with halts that meets the formula's windows, if the terrain's costs are seconds.

    Setting off from one of the `turning` nodes takes `turn_time` seconds more.
    """
    stage = _Zones(terrain, turning, turn_time)
    routes = (
        _completed(terrain, steps) for steps in schedules(stage, state, origin, terrain.budget)
    )
    return min(islice(filter(None, routes), _COMPARED), key=lambda route: route.cost, default=None)


class _Zones:
    def __init__(self, terrain: Terrain, turning: Flags, turn_time: float) -> None:
        self._terrain, self._delays = terrain, turning * turn_time
        self._moves: dict[int, list[Move]] = {}

    def labels(self, position: int) -> Labels:
        return self._terrain.labels(position)

    def may_end(self, position: int, state: State) -> bool:
        """Once no clock is left, the untimed search does the rest far better."""
        return not state.formula.is_timed or state.may_rest(self.labels(position) | {RESTING})

    def vicinity(self, position: int) -> Hashable:
        roadmap = self._terrain.roadmap
        return self.labels(position), *(roadmap.cells[position] // (2 * roadmap.block)).tolist()

    def moves(self, position: int, state: State) -> list[Move]:
        if position not in self._moves:
            self._moves[position] = list(self._explore(position))
        return self._moves[position]

    def _explore(self, position: int) -> Iterator[Move]:
        """Into each neighbouring zone, and up to its threshold in case it has yet to open."""
        terrain, roadmap, own = self._terrain, self._terrain.roadmap, self.labels(position)
        roles = np.where(terrain.letter_of == terrain.letter_of[position], PASS, EXIT)
        layer, exits = terrain.flood(np.array([position]), roles.astype(np.int32))
        seconds = layer.costs + self._delays[position]
        for letter in np.unique(terrain.letter_of[exits]):
            gates = exits[terrain.letter_of[exits] == letter]
            for _ in range(_GATES):
                *way, gate = layer.path_to(int(gates[0]))
                spells = [(own, seconds.item(gate)), (self.labels(gate), 0.0)]
                yield Move(gate, spells, [*way[1:], gate])
                if len(way) > 1:
                    yield Move(way[-1], [(own, seconds.item(way[-1]))], way[1:])
                gaps = np.hypot(*(roadmap.cells[gates] - roadmap.cells[gate]).T)
                if not len(gates := gates[gaps > _APART * roadmap.block]):
                    break


def _completed(terrain: Terrain, steps: list[Step]) -> Route | None:
    nodes, states, halts = [steps[0].move.to], [steps[0].state], set()
    for move, _, state in steps[1:-1]:
        nodes += move.nodes
        states += [states[-1]] * len(move.nodes)
        if not move.spells:
            halts.add(len(nodes) - 1)
        if outline(state.formula) != outline(states[-1].formula):
            states[-1] = state
    route = Route(nodes, states, sum(step.seconds for step in steps))
    if not states[-1].formula.is_timed:
        if not (rest := cheapest(terrain, states[-1], nodes[-1:], at_rest(terrain), _POLISH)):
            return None
        route = route.then(rest)
    return replace(route, halts=tuple(sorted(halts)))
