"""A lower bound on the cost still to pay, without which n goals in any order take 2^n sweeps."""

import math
from functools import lru_cache, partial

import numpy as np

from rstl_planner_node.arrays import Floats, Ints
from rstl_planner_node.compiled import kernel
from rstl_planner_node.search.state import State
from rstl_planner_node.search.terrain import BARRED, PASS, Terrain
from wayword_core.formula import Formula, Op, all_of, holds_at_rest

_WIDE = 3  # goals in any order; for fewer, the bound costs more than it saves


class Guide:
    """The way to the nearest goal still owed, plus a minimum spanning tree of those goals."""

    def __init__(self, terrain: Terrain, start: State) -> None:
        self._goals: dict[Formula, int] = {}
        self._bounds: dict[State, tuple[list[int], float]] = {}
        self._distances = self._between = np.empty((0, 0))
        self._level = np.zeros(terrain.size)
        whole = start.formula & start.debt
        if _is_wide(whole) and not start.excused:
            self._survey(terrain, whole)

    def __call__(self, state: State, nodes: slice | Ints = slice(None)) -> Floats:
        """The bound at each of the nodes."""
        if not self._goals:
            return self._level[nodes]
        if state not in self._bounds:
            goals = owed_goals(state.formula) | owed_goals(state.debt)
            owed = sorted(self._goals[goal] for goal in goals if goal in self._goals)
            self._bounds[state] = owed, _spanning_tree(self._between, np.array(owed, np.int32))
        owed, tree = self._bounds[state]
        if not owed:
            return self._level[nodes]
        return np.asarray(self._distances[:, nodes][owed].min(axis=0) + tree)

    def _survey(self, terrain: Terrain, formula: Formula) -> None:
        parts = formula.operands_of(Op.AND)
        rules = all_of(p for p in parts if p.op is Op.ALWAYS and not p.args[0].is_temporal)
        allowed = terrain.where(partial(holds_at_rest, rules))
        roles = np.where(allowed, PASS, BARRED).astype(np.int32)
        areas: list[Ints] = []
        for goal in sorted(owed_goals(formula), key=str):
            self._goals[goal] = len(areas)
            holds = terrain.where(partial(holds_at_rest, goal))
            areas.append(np.flatnonzero(holds & allowed).astype(np.int32))
        if areas:
            self._distances = np.array([terrain.distances(area, roles) for area in areas])
            between = [self._distances[:, area].min(axis=1, initial=math.inf) for area in areas]
            self._between = np.array(between)


def _is_wide(formula: Formula) -> bool:
    conjunctions = (node for node in formula.walk() if node.op is Op.AND)
    promises = (Op.EVENTUALLY, Op.UNTIL)
    return any(sum(arg.op in promises for arg in node.args) >= _WIDE for node in conjunctions)


@lru_cache(maxsize=1 << 12)
def owed_goals(formula: Formula) -> frozenset[Formula]:
    """Conditions on the robot's position that must each hold at some time."""
    if formula.op is Op.AND:
        return frozenset().union(*map(owed_goals, formula.args))
    if not formula.is_temporal:
        return frozenset({formula} if formula.op in (Op.PLACE, Op.OR) else ())
    if formula.op is Op.OR:
        return frozenset.intersection(*map(owed_goals, formula.args))
    return frozenset() if formula.op is Op.WEAK_UNTIL else owed_goals(formula.args[-1])


@kernel
def _spanning_tree(between: Floats, members: Ints) -> float:
    """Prim's algorithm. It runs for every state met, where a library call's set-up would tell."""
    total, gaps = 0.0, np.full(len(members), math.inf)
    newest = 0
    for _ in range(len(members) - 1):
        gaps[newest], joined, least = -1.0, members[newest], math.inf
        for i in range(len(members)):
            gaps[i] = min(gaps[i], between[joined, members[i]])
            if 0 <= gaps[i] <= least:
                least, newest = gaps[i], i
        total += least
    return total
