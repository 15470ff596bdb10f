"""Routes that never end: a prefix, then a lap.

A formula's debt is what it asks for once: `G F a & G F b` owes `F a & F b`. Every satisfying path
pays its debts again and again. A lap pays them, and returns to the same node in the same state.
"""

from collections.abc import Iterator

import numpy as np

from rstl_planner_node.arrays import Flags
from rstl_planner_node.search.product import Goal, Route, cheapest, distinct_routes, within_reach
from rstl_planner_node.search.state import State
from rstl_planner_node.search.terrain import Terrain
from wayword_core.formula import TRUE, Formula, Op, any_of
from wayword_core.formula.normal import rebuilt

PROMISES = (Op.EVENTUALLY, Op.UNTIL, Op.STRONG_RELEASE)
ENDLESS = (Op.ALWAYS, Op.WEAK_UNTIL, Op.RELEASE)


def may_need_a_lap(formula: Formula) -> bool:
    """Whether a promise can be made again for ever."""
    return any(node.op in ENDLESS and _has(node, PROMISES) for node in formula.walk())


def may_be_missed(terrain: Terrain, state: State, origin: int) -> bool:
    """Whether there may be a patrol even though `patrols` finds none."""
    owing = State(state.formula, debt(state.formula))
    return not _is_regular(state.formula) and bool(
        cheapest(terrain, owing, [origin], _paid(terrain))
    )


def _is_regular(formula: Formula) -> bool:
    """False if a promise that recurs holds something endless, as in `G F(a & (b W c))`."""
    recurring = (inner for node in formula.walk() if node.op in ENDLESS for inner in node.walk())
    return all(
        node.args[-1].op is Op.ALWAYS and node.op is Op.EVENTUALLY
        for node in recurring
        if node.op in PROMISES and _has(node, ENDLESS)
    )


def patrols(terrain: Terrain, state: State, origin: int) -> Iterator[Route]:
    """Patrols, short ones first."""
    seen: dict[State, Flags] = {}
    frontier = [(origin, state.after(terrain.labels(origin)))]
    for node, now in frontier:
        owing = State(now.formula, debt(now.formula))
        for paying in distinct_routes(terrain, owing, node, _paid(terrain)):
            end, then = paying.nodes[-1], State(paying.states[-1].formula)
            if then in seen and seen[then][end]:
                continue
            region = within_reach(terrain, then, end)
            seen[then] = seen.get(then, False) | region
            frontier.append((end, then))
            for lap in _laps(terrain, then, end, region):
                for tour, at_anchor in _shortest_first(terrain, lap, then):
                    yield from _joined(terrain, state, origin, tour, at_anchor)


def debt(formula: Formula) -> Formula:
    """A weakening that a finite path can satisfy."""
    if not formula.is_temporal:
        return formula
    parts = [debt(arg) for arg in formula.args]
    if formula.op in ENDLESS:
        return any_of(parts) if formula.op is Op.WEAK_UNTIL else parts[-1]
    return rebuilt(formula.op, parts, formula)


def _paid(terrain: Terrain) -> Goal:
    return lambda state: np.ones(terrain.size, np.bool_) if state.debt == TRUE else None


def _laps(terrain: Terrain, state: State, anchor: int, region: Flags) -> Iterator[Route]:
    """From the anchor, or else from each other part of its region that `F G` might settle in."""
    committed = State(_committed(state.formula))
    untried = region & terrain.where(lambda labels: not committed.after(labels).is_dead)
    while untried.any():
        node = anchor if untried[anchor] else int(untried.argmax())
        settled = committed.after(terrain.labels(node))
        if lap := _lap(terrain, settled, node):
            yield lap
        untried &= ~within_reach(terrain, settled, node)
        untried[node] = False
    # Committing may ask too much of an irregular formula. Without it, the checker must judge.
    if not _is_regular(state.formula) and (lap := _lap(terrain, state, anchor)):
        yield lap


def _lap(terrain: Terrain, settled: State, anchor: int) -> Route | None:
    home, owing = np.arange(terrain.size) == anchor, State(settled.formula, debt(settled.formula))
    lap = cheapest(terrain, owing, [anchor], lambda state: home if state == settled else None)
    return lap if lap and len(lap.nodes) > 1 else None


def _shortest_first(terrain: Terrain, lap: Route, state: State) -> Iterator[tuple[Route, State]]:
    """The anchor may be a goal that is owed only once, so try the lap's next goal as well."""
    for position in _payments(lap)[:1]:
        node = lap.nodes[position]
        other = _lap(terrain, State(lap.states[position].formula), node)
        if other and other.cost < lap.cost:
            yield other, state.after(terrain.labels(node))
    yield lap, state


def _payments(lap: Route) -> list[int]:
    """The positions at which a goal is reached."""
    return [i for i in lap.milestones if lap.states[i].debt != lap.states[i - 1].debt]


def _joined(
    terrain: Terrain, start: State, origin: int, lap: Route, state: State
) -> Iterator[Route]:
    """The cheapest way on to the lap at one of its goals, and the lap from there."""
    stations: dict[tuple[int, State], int] = {}
    stops = {0, *_payments(lap)}
    for position in [0, *lap.milestones]:
        state = state.after(terrain.labels(lap.nodes[position]))
        if position in stops:
            stations.setdefault((lap.nodes[position], state), position)

    def on_lap(state: State) -> Flags:
        nodes = np.zeros(terrain.size, np.bool_)
        nodes[[node for node, there in stations if there == state]] = True
        nodes[origin] = False  # a start may be too near a wall to come back to
        return nodes

    if prefix := cheapest(terrain, start, [origin], on_lap):
        turn = stations[prefix.nodes[-1], prefix.states[-1]]
        nodes = prefix.nodes + lap.nodes[turn + 1 :] + lap.nodes[1 : turn + 1]
        states = prefix.states[:-1] + lap.states[turn:-1] + lap.states[: turn + 1]
        yield Route(nodes, states, prefix.cost + lap.cost, loop_from=len(prefix.nodes) - 1)


def _committed(formula: Formula) -> Formula:
    """A strengthening in which whatever must hold from some time on holds from now on."""
    if not _has(formula, ENDLESS):
        return formula
    parts = [_committed(arg) for arg in formula.args]
    if formula.op is Op.STRONG_RELEASE:
        return parts[0] & parts[1]
    if formula.op in PROMISES and _has(formula.args[-1], ENDLESS):
        return parts[-1]
    return rebuilt(formula.op, parts, formula)


def _has(formula: Formula, ops: tuple[Op, ...]) -> bool:
    return any(node.op in ops for node in formula.walk())
