"""The cheapest route through the product of a roadmap and a formula's automaton.

The product is never built. Each automaton state that matters gets one sweep of the roadmap, whose
exits seed the states that follow.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from rstl_planner_node.arrays import Flags, Floats, Ints
from rstl_planner_node.search.budget import Budget
from rstl_planner_node.search.guide import Guide, owed_goals
from rstl_planner_node.search.roadmap import BLOCKED, LabelledGrid, Roadmap
from rstl_planner_node.search.state import State
from rstl_planner_node.search.terrain import GOAL, NOWHERE, PASS, Layer, Terrain
from wayword_core.errors import TimedOut
from wayword_core.formula import Formula

Goal = Callable[[State], Flags | None]  # the nodes at which a route may end, in a given state

POLISH = 200  # sweeps spent on looking for a better route than the first
_MAX_ENTRIES = 30_000_000  # of 12 bytes, in all layers together


@dataclass(frozen=True, eq=False)
class Route:
    """Adjacent nodes, and the state after entering each.

    A patrol repeats the nodes from `loop_from`. `halts` are positions at which to stand.
    """

    nodes: list[int]
    states: list[State]
    cost: float
    loop_from: int | None = None
    halts: tuple[int, ...] = ()

    @property
    def milestones(self) -> list[int]:
        """The positions at which the state changes."""
        states = self.states
        return [i for i in range(1, len(states)) if states[i] is not states[i - 1]]

    def then(self, other: "Route") -> "Route":
        """This route, followed by one that begins where it ends."""
        last = self.states[-1]
        states = [last if state == other.states[0] else state for state in other.states[1:]]
        nodes, cost = self.nodes + other.nodes[1:], self.cost + other.cost
        return Route(nodes, self.states + states, cost, halts=self.halts)


def shortest_path(
    grid: LabelledGrid, formula: Formula, start: tuple[int, int], budget: Budget | None = None
) -> list[tuple[int, int]] | None:
    """The (row, column) cells of a shortest path after which staying put satisfies the formula.

    The formula is untimed. Returns None if there is no such path.
    """
    roadmap = Roadmap(grid)
    terrain = Terrain(roadmap, formula.places, budget or Budget())
    if (node := roadmap.node_at.item(start)) == BLOCKED:
        return None
    route = cheapest(terrain, State(formula), [node], at_rest(terrain), polish=math.inf)
    return [(row, col) for row, col in roadmap.cells[route.nodes].tolist()] if route else None


def at_rest(terrain: Terrain) -> Goal:
    return lambda state: terrain.where(state.may_rest)


def cheapest(
    terrain: Terrain,
    state: State,
    origins: Sequence[int],
    goal: Goal,
    polish: float = POLISH,
    shunned: State | None = None,
) -> Route | None:
    """The cheapest route from any origin to the goal, or None if there is none.

    With many goals in any order, it is the cheapest found in `polish` sweeps after the first,
    or in half of the time allowed.
    """
    return _Search(terrain, Guide(terrain, state), goal, shunned).run(state, origins, polish)


def distinct_routes(terrain: Terrain, state: State, origin: int, goal: Goal) -> Iterator[Route]:
    """Routes to the goal, cheapest first, skipping those whose ends offer the same futures."""
    covered: dict[State, Flags] = defaultdict(lambda: np.zeros(terrain.size, np.bool_))

    def uncovered(state: State) -> Flags | None:
        return None if (nodes := goal(state)) is None else nodes & ~covered[state]

    while route := cheapest(terrain, state, [origin], uncovered):
        yield route
        covered[route.states[-1]] |= within_reach(terrain, route.states[-1], route.nodes[-1])


def within_reach(terrain: Terrain, state: State, node: int) -> Flags:
    """The nodes to which the robot can go, and come back, without a change of state."""
    roles = terrain.roles(state)[terrain.letter_of]
    costs = terrain.flood(np.array([node]), roles)[0].costs
    return np.asarray((costs < math.inf) & (roles == PASS))


def _is_sideways(state: State, after: State) -> bool:
    """Whether a change of state leaves the robot owing all that it did, and so is no deeper."""
    owed = owed_goals(state.formula)
    return state.debt == after.debt and bool(owed) and owed == owed_goals(after.formula)


@dataclass
class _Pending:
    """A state's seeds that await a sweep: the state that they came from, nodes and costs."""

    seeds: list[tuple[int, Ints, Floats]] = field(default_factory=list)
    promise: float = math.inf


class _Search:
    """Cyclic best-first: each pass sweeps the most promising state at every depth.

    So the first pass dives to a route, whose cost then prunes the later ones.
    """

    def __init__(self, terrain: Terrain, guide: Guide, goal: Goal, shunned: State | None) -> None:
        self._terrain, self._guide, self._goal, self._shunned = terrain, guide, goal, shunned
        self._depths: dict[State, int] = {}
        self._pending: list[dict[State, _Pending]] = []
        self._layers: dict[State, Layer] = {}
        self._sweeps: list[State] = []
        self._best, self._end = math.inf, (NOWHERE, NOWHERE)

    def run(self, start: State, origins: Sequence[int], polish: float) -> Route | None:
        self._offer(start, 0, NOWHERE, np.array(origins, np.int32), np.zeros(len(origins)))
        depth = 0
        while any(self._pending):
            if self._best < math.inf and (polish < 0 or self._terrain.budget.is_half_spent):
                break
            if waiting := self._pending[depth]:
                state = min(waiting, key=lambda state: waiting[state].promise)
                if waiting[state].promise < self._best:
                    polish -= self._best < math.inf
                    self._sweep(state, waiting.pop(state))
                else:
                    waiting.clear()
            depth = (depth + 1) % len(self._pending)
        return self._route() if self._best < math.inf else None

    def _offer(self, state: State, depth: int, sweep: int, nodes: Ints, costs: Floats) -> None:
        promise = float((costs + self._guide(state, nodes)).min(initial=math.inf))
        if promise < self._best and state != self._shunned:
            depth = self._depths.setdefault(state, depth)
            if depth == len(self._pending):
                self._pending.append(defaultdict(_Pending))
            pending = self._pending[depth][state]
            pending.seeds.append((sweep, nodes, costs))
            pending.promise = min(pending.promise, promise)

    def _sweep(self, state: State, pending: _Pending) -> None:
        terrain = self._terrain
        layer, seeds = self._seeded(state, pending)
        if not len(seeds):
            return
        roles = terrain.roles(state)[terrain.letter_of]
        if (ends := self._goal(state)) is not None:
            roles[ends & (roles == PASS)] = GOAL
        bound = self._guide(state)
        ceilings = np.where(bound < math.inf, min(self._best, 1e300) - bound, -1.0)
        exits, end = terrain.sweep(layer, seeds, roles, ceilings)
        sweep = len(self._sweeps)
        self._sweeps.append(state)
        if end != NOWHERE and layer.costs[end] < self._best:
            self._best, self._end = float(layer.costs[end]), (sweep, end)
        letters = terrain.letter_of[exits]
        for letter in sorted(set(letters.tolist())):
            nodes, after = exits[letters == letter], terrain.successors(state)[letter]
            depth = self._depths[state] + (not _is_sideways(state, after))
            self._offer(after, depth, sweep, nodes, layer.costs[nodes])

    def _seeded(self, state: State, pending: _Pending) -> tuple[Layer, Ints]:
        if state not in self._layers:
            if len(self._layers) * self._terrain.size > _MAX_ENTRIES:
                raise TimedOut("there are too many ways to try on a map this large")
            self._layers[state] = self._terrain.new_layer()
        layer, improved = self._layers[state], np.zeros(self._terrain.size, np.bool_)
        for sweep, nodes, costs in pending.seeds:
            better = costs < layer.costs[nodes]
            seeds = nodes[better]
            layer.costs[seeds], layer.parents[seeds], improved[seeds] = (
                costs[better],
                -2 - sweep,
                True,
            )
        return layer, np.flatnonzero(improved).astype(np.int32)

    def _route(self) -> Route:
        sweep, node = self._end
        nodes: list[int] = []
        states: list[State] = []
        while sweep != NOWHERE:
            state = self._sweeps[sweep]
            path = self._layers[state].path_to(node)
            node, sweep = path[0], -2 - self._layers[state].parents.item(path[0])
            path = path[:-1] if nodes else path  # an exit belongs to the state that it leads to
            nodes, states = path + nodes, [state] * len(path) + states
        return Route(nodes, states, self._best)
