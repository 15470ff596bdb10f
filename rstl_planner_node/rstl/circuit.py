"""A formula unrolled over a trajectory's samples, as a circuit of O(T) disjunction gates.

The paper's equation 4 needs only negation and disjunction: L(!p) = -L(p), and L(p | q) =
log(exp L(p) + exp L(q)). A wire is 2 * slot, plus 1 if negated. Slot 0 is false; then come each
field's samples, then the gates, each after its inputs.
"""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

import numpy as np

from rstl_planner_node.arrays import Flags, Floats, Ints
from wayword_core.errors import Refused
from wayword_core.formula import Formula, Op, Window, always, normal_form, until

_FALSE, _TRUE = 0, 1
_EARLY = 1e-9  # seconds, so that rounding never drops a sample from a window


class Rule(Enum):
    """Which of (disjunction, conjunction) are a hard maximum and minimum."""

    MUTUALLY_EXCLUSIVE = (False, False)  # the paper's; it can be positive on a path that fails
    LOWER_BOUND = (True, False)  # positive only if the samples satisfy the formula
    HARD = (True, True)  # classical robustness


class Circuit(NamedTuple):
    """Gate g reads the wires `inputs[starts[g]:starts[g + 1]]`."""

    starts: Ints
    inputs: Ints
    hard: Flags
    first_gate: int
    output: int


def unroll(
    formula: Formula,
    propositions: Sequence[str],
    times: Floats,
    rule: Rule = Rule.MUTUALLY_EXCLUSIVE,
    loop_from: int | None = None,
) -> Circuit:
    """The circuit for the formula's log-odds at the first of the samples taken at `times` (s).

    A sample holds until the next. The last holds for ever, or is followed by those after
    `loop_from`. `propositions` names the fields, in order.
    """
    builder = _Builder(propositions, times, rule, loop_from)
    return builder.circuit(int(builder.wires(normal_form(formula), only_first=True)[0]))


class _Builder:
    def __init__(
        self,
        propositions: Sequence[str],
        times: Floats,
        rule: Rule,
        loop_from: int | None,
    ) -> None:
        self._fields = {name: index for index, name in enumerate(propositions)}
        self._rule, self._count = rule, len(times)
        self._future, self._times = np.arange(len(times)), times
        if loop_from is not None:
            # From any sample of the first lap, a second shows all that is still to come.
            lap = self._future[loop_from + 1 :]
            self._future = np.append(self._future, lap)
            self._times = np.append(times, times[lap] + times[-1] - times[loop_from])
        self._first_gate = self._next_slot = 1 + len(propositions) * len(times)
        self._batches: list[tuple[Ints, Flags]] = []
        self._known: dict[tuple[Formula, bool], Ints] = {}

    def circuit(self, output: int) -> Circuit:
        batches = [(np.empty((0, 0), np.int32), np.empty(0, np.bool_)), *self._batches]
        sizes = np.repeat([rows.shape[1] for rows, _ in batches], [len(r) for r, _ in batches])
        starts = np.append(0, sizes).cumsum(dtype=np.int32)
        inputs = np.concatenate([rows.ravel() for rows, _ in batches], dtype=np.int32)
        hard = np.concatenate([flags for _, flags in batches])
        return Circuit(starts, inputs, hard, self._first_gate, output)

    def wires(self, formula: Formula, only_first: bool = False) -> Ints:
        """The formula's value at every sample, or just at the first."""
        if (formula, only_first) not in self._known:
            wires = self._build(formula, only_first)
            self._known[formula, only_first] = wires[: 1 if only_first else self._count]
        return self._known[formula, only_first]

    def _build(self, formula: Formula, only_first: bool) -> Ints:
        op, args = formula.op, formula.args
        if op is Op.NEXT:
            raise Refused("a continuous path has no next step, so X has no meaning")
        if op in (Op.TRUE, Op.FALSE):
            return np.full(self._count, _TRUE if op is Op.TRUE else _FALSE, np.int32)
        if op is Op.PLACE:
            return self._samples(formula.name)
        if op is Op.NOT:
            return self.wires(args[0]) ^ 1
        if op is Op.WEAK_UNTIL:
            return self.wires(until(args[0], args[1]) | always(args[0]), only_first)
        if op is Op.STRONG_RELEASE:
            return self.wires(until(args[1], args[0] & args[1]), only_first)
        dual = int(op in (Op.AND, Op.ALWAYS, Op.RELEASE))
        hard = self._rule.value[dual]
        if op in (Op.AND, Op.OR):
            operands = np.column_stack([self.wires(arg, only_first) for arg in args])
            return self._gates(operands ^ dual, hard) ^ dual
        ahead = [self.wires(arg)[self._future] ^ dual for arg in args]
        if op in (Op.UNTIL, Op.RELEASE):
            return self._until(ahead[0], ahead[1], formula.bounds, dual) ^ dual
        if self._rule is Rule.LOWER_BOUND and _recurs(formula):
            hard = True  # a soft minimum would count one visit once for each sample before it
        if only_first:
            first, last = self._sample_at(self._times[0] + np.array(formula.bounds))
            return self._gates(ahead[0][None, first : last + 1], hard) ^ dual
        return self._sometime(ahead[0], formula.bounds, hard) ^ dual

    def _samples(self, name: str) -> Ints:
        first = 1 + self._fields[name] * self._count
        return np.arange(2 * first, 2 * (first + self._count), 2, dtype=np.int32)

    def _gates(self, inputs: Ints, hard: bool | Flags) -> Ints:
        """Add a gate for each row of input wires."""
        wires = self._upcoming(len(inputs))
        self._batches.append((inputs, np.full(len(inputs), hard)))
        self._next_slot += len(inputs)
        return wires

    def _upcoming(self, count: int) -> Ints:
        return np.arange(2 * self._next_slot, 2 * (self._next_slot + count), 2, dtype=np.int32)

    def _running(self, wires: Ints, restarts: Flags | slice, hard: bool) -> Ints:
        """The disjunction of each wire with all since the last restart."""
        inputs = np.column_stack([wires, self._upcoming(len(wires)) - 2])
        inputs[restarts, 1] = _FALSE
        return self._gates(inputs, hard)

    def _sample_at(self, times: Floats) -> Ints:
        return np.searchsorted(self._times, times + _EARLY, side="right").astype(np.int32) - 1

    def _sometime(self, wires: Ints, window: Window, hard: bool) -> Ints:
        if window == Window():
            return self._running(wires[::-1], slice(1), hard)[::-1]
        first, last = (self._sample_at(self._times + bound) for bound in window)
        return self._sliding(wires, first, last, hard)

    def _sliding(self, wires: Ints, first: Ints, last: Ints, hard: bool) -> Ints:
        """Disjunctions over windows that only move forwards, in O(T) whatever their width.

        Pivots cut the samples into blocks, such that each window is the end of one block and
        perhaps the beginning of the next.
        """
        ends, pivots, pivot = np.zeros(len(wires), np.bool_), np.empty_like(first), -1
        for index, (low, high) in enumerate(zip(first.tolist(), last.tolist(), strict=True)):
            if pivot < low <= high:
                ends[pivot := high] = True
            pivots[index] = pivot
        ends[-1] = True
        to_end = self._running(wires[::-1], ends[::-1], hard)[::-1]
        from_start = self._running(wires, np.roll(ends, 1), hard)
        head = np.where(first <= last, to_end[first], _FALSE)
        tail = np.where((first <= last) & (pivots < last), from_start[last], _FALSE)
        return self._gates(np.column_stack([head, tail]), hard)

    def _until(self, kept: Ints, goal: Ints, window: Window, dual: int) -> Ints:
        """p U[a:b] q is G[0:a) p & F[a:b] q & F[a:a](p U q), where p U q is q | (p & X(p U q))."""
        hard_or, hard_and = self._rule.value[dual], self._rule.value[1 - dual]
        count = len(goal)
        slots = self._upcoming(2 * count).reshape(count, 2)
        not_later = np.append(_TRUE, slots[:-1, 1] ^ 1)
        inputs = np.column_stack([kept[::-1] ^ 1, not_later, goal[::-1], slots[:, 0] ^ 1])
        self._gates(inputs.reshape(-1, 2), np.tile([hard_and, hard_or], count))
        unbounded = slots[::-1, 1]
        if window == Window():
            return unbounded
        opening = self._sample_at(self._times + window.low)
        before = np.searchsorted(self._times, self._times + window.low - _EARLY) - 1
        now = np.arange(count, dtype=np.int32)
        broken = self._sliding(kept ^ 1, now, before.astype(np.int32), hard_and)
        missed = self._sometime(goal, window, hard_or) ^ 1
        return self._gates(np.column_stack([broken, missed, unbounded[opening] ^ 1]), hard_and) ^ 1


def _recurs(formula: Formula) -> bool:
    """Whether it is G F p, or G of a conjunction of such."""
    parts = formula.args[0].operands_of(Op.AND)
    return formula.op is Op.ALWAYS and all(part.op is Op.EVENTUALLY for part in parts)
