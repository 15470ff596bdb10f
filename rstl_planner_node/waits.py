"""Drives joined into one trajectory, with the waits that the formula's windows call for."""

import math
from collections.abc import Hashable
from itertools import groupby

import numpy as np

from rstl_planner_node.arrays import Floats
from rstl_planner_node.mission import Mission
from rstl_planner_node.retiming import chained
from rstl_planner_node.rewrites import is_dwell, standing, untimed
from rstl_planner_node.search.state import Labels, State
from rstl_planner_node.search.timed import RESTING, SPARE, Move, schedules
from wayword_core.formula import Op, all_of, excused, holds_at_rest
from wayword_core.geometry import Pose
from wayword_core.trajectory import Trajectory


def with_waits(mission: Mission, drives: list[Floats], lap: int | None) -> Trajectory:
    """`lap` is the drive with which a patrol's lap begins."""
    waits = [0.0] * (len(drives) + 1)
    if mission.formula.is_timed:
        stage = _Halts(mission, drives)
        waits = _scheduled(mission, stage) if lap is None else _on_patrol(mission, stage)
    pieces = []
    for drive, wait in zip(drives, waits, strict=False):
        pieces += [_standing(drive[0], wait), drive]
    if lap is None:
        return Trajectory(chained([*pieces, _standing(drives[-1][-1], waits[-1])]))
    return Trajectory(chained(pieces), sum(len(piece) - 1 for piece in pieces[: 2 * lap]))


def _standing(row: Floats, seconds: float) -> Floats:
    return np.array([[time, *row[1:]] for time in sorted({0.0, seconds})])


class _Halts:
    """The stage for a timed search whose only choice is how long to stand between drives."""

    def __init__(self, mission: Mission, drives: list[Floats]) -> None:
        self.count = len(drives) + 1
        self._moves = [Move(i + 1, _spells(mission, rows)) for i, rows in enumerate(drives)]

    def labels(self, position: int) -> Labels:
        return self._moves[position - 1].spells[-1][0] if position else self._moves[0].spells[0][0]

    def moves(self, position: int, state: State) -> list[Move]:
        """None if a wait has been skipped for good, or else every choice of waits gets tried."""
        hope = State(untimed(state.formula), excused=state.excused)
        for move in self._moves[position:]:
            for labels, _ in move.spells:
                hope = hope.after(labels)
            hope = hope.after(move.spells[-1][0] | {RESTING})
        is_hopeless = not hope.may_rest(self.labels(self.count - 1) | {RESTING})
        return [] if is_hopeless else self._moves[position : position + 1]

    def driven(self, state: State, waits: list[float]) -> State:
        """What remains after all of the drives, with the given waits before them."""
        for position, move in enumerate(self._moves):
            for labels, seconds in [(self.labels(position), waits[position]), *move.spells]:
                state = state.after(labels, seconds)
        return state

    def may_end(self, position: int, state: State) -> bool:
        return position == self.count - 1 and state.may_rest(self.labels(position) | {RESTING})

    def vicinity(self, position: int) -> Hashable:
        return position


def _spells(mission: Mission, rows: Floats) -> list[tuple[Labels, float]]:
    labels = mission.floor.labels_along(rows[:, 1:3].copy(), mission.formula.places)
    for end in (0, -1):
        labels[end] = mission.labels(Pose(*rows[end, 1:].tolist()), mission.formula)
    seconds = np.diff(rows[:, 0], append=rows[-1, 0]).tolist()
    runs = groupby(zip(labels, seconds, strict=True), key=lambda spell: spell[0])
    return [(held, sum(seconds for _, seconds in run)) for held, run in runs]


def _scheduled(mission: Mission, stage: _Halts) -> list[float]:
    """The shortest waits that satisfy the formula; none if nothing does."""
    waits, let_off = [0.0] * stage.count, excused(mission.formula, stage.labels(0))
    for formula in dict.fromkeys([standing(mission.formula), mission.formula]):
        for steps in schedules(stage, State(formula, excused=let_off), 0, mission.budget):
            for move, seconds, _ in steps:
                waits[move.to] += 0.0 if move.spells else seconds
            return waits
    return waits


def _on_patrol(mission: Mission, stage: _Halts) -> list[float]:
    """Besides the waits of each visit, one before setting off, until timed rules have run out."""
    waits, let_off = _at_every_visit(mission, stage), excused(mission.formula, stage.labels(0))
    parts = mission.formula.operands_of(Op.AND)
    rules = [part for part in parts if part.op is Op.ALWAYS and part.bounds.high < math.inf]
    first = int(bool(let_off))  # the way out of a forbidden place comes before any wait
    waits[:first] = [0.0] * first
    for delay in sorted({0.0, *(rule.bounds.high + SPARE for rule in rules)}):
        waits[first] = max(waits[first], delay)
        if not stage.driven(State(standing(all_of(rules)), excused=let_off), waits).is_dead:
            break
    return waits


def _at_every_visit(mission: Mission, stage: _Halts) -> list[float]:
    """On a patrol: the longest wait that the formula names for each halt's place."""
    dwells = [node for node in mission.formula.walk() if is_dwell(node)]
    waits = []
    for labels in map(stage.labels, range(stage.count)):
        here = (node for node in dwells if holds_at_rest(node.args[0], labels))
        waits.append(max((node.bounds.high + SPARE for node in here), default=0.0))
    return waits
