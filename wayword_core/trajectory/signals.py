"""A formula's truth in continuous time, computed exactly on sets of intervals.

This is deliberately another method than progression, which the search relies on.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from wayword_core.formula import Formula, Op, Window, always, normal_form, until

Signal = list[tuple[float, float]]  # when something holds: sorted, disjoint (from, to) in seconds

INSTANT = 1e-7  # seconds; anything shorter is rounding error


@dataclass(frozen=True)
class Timeline:
    """Time from 0 to `end`, after which the stretch from `loop_start` repeats for ever."""

    loop_start: float
    end: float

    def satisfies(self, formula: Formula, places: Mapping[str, Signal]) -> bool:
        """Whether the formula, which has no `X`, holds at time 0."""
        signal = self._signal(normal_form(formula), places, {})
        return bool(signal) and signal[0][0] <= INSTANT

    def _signal(
        self, formula: Formula, places: Mapping[str, Signal], known: dict[Formula, Signal]
    ) -> Signal:
        if formula.op is Op.PLACE:
            return places[formula.name]
        if formula.op is Op.WEAK_UNTIL:
            formula = until(formula.args[0], formula.args[1]) | always(formula.args[0])
        if formula not in known:
            operands = [self._signal(arg, places, known) for arg in formula.args]
            known[formula] = self._combined(formula.op, operands, formula.bounds)
        return known[formula]

    def _combined(self, op: Op, operands: list[Signal], window: Window) -> Signal:
        everywhen = [(0.0, self.end)]
        match op:
            case Op.TRUE | Op.FALSE:
                return everywhen if op is Op.TRUE else []
            case Op.NOT:
                return self._not(operands[0])
            case Op.OR:
                return merged([span for operand in operands for span in operand])
            case Op.AND:
                return self._not(self._combined(Op.OR, [*map(self._not, operands)], window))
            case Op.EVENTUALLY:
                return self._until(everywhen, operands[0], window)
            case Op.ALWAYS:
                return self._not(self._until(everywhen, self._not(operands[0]), window))
            case Op.UNTIL:
                return self._until(operands[0], operands[1], window)
            case Op.RELEASE:
                return self._not(self._combined(Op.UNTIL, [*map(self._not, operands)], window))
            case Op.STRONG_RELEASE:
                return self._until(operands[1], self._combined(Op.AND, operands, window), window)
        raise ValueError(f"'{op.value}' has no meaning in continuous time")

    def _not(self, signal: Signal) -> Signal:
        edges = [0.0, *(edge for span in signal for edge in span), self.end]
        return merged(list(zip(edges[::2], edges[1::2], strict=True)))

    def _until(self, invariant: Signal, goal: Signal, window: Window) -> Signal:
        period = self.end - self.loop_start
        # Looking further ahead than the whole timeline only meets the same laps again.
        low = window.low - period * max(0, math.floor((window.low - self.end) / period))
        high = low + min(window.high - window.low, self.end)
        goals = self._unrolled(goal, high)
        spans = list(goal) if low == 0 else []
        for kept_from, kept_to in self._unrolled(invariant, high):
            if kept_from >= self.end:
                break
            spans += [
                (max(kept_from, first - high), min(min(last, kept_to) - low, self.end))
                for first, last in goals
                if first <= kept_to + INSTANT and last > kept_from
            ]
        return merged(spans)

    def _unrolled(self, signal: Signal, beyond: float) -> Signal:
        """The signal, continued for at least `beyond` seconds past the end."""
        period = self.end - self.loop_start
        lap = merged([(max(first, self.loop_start), last) for first, last in signal])
        shifts = [period * count for count in range(1, math.ceil(beyond / period) + 2)]
        return merged(signal + [(first + by, last + by) for by in shifts for first, last in lap])


def merged(spans: Signal) -> Signal:
    """The union of any spans, without slivers or gaps shorter than an instant."""
    signal: Signal = []
    for first, last in sorted(spans):
        if last - first <= INSTANT:
            continue
        if signal and first <= signal[-1][1] + INSTANT:
            signal[-1] = (signal[-1][0], max(last, signal[-1][1]))
        else:
            signal.append((first, last))
    return signal
