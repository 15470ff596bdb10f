"""The fused kernel: fields, log-odds and gradient in one pass forwards and one back."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from rstl_planner_node.arrays import Floats
from rstl_planner_node.compiled import inline, kernel
from rstl_planner_node.rstl.circuit import Circuit, Rule, unroll
from rstl_planner_node.rstl.fields import NO_RASTER, Field, Fields, Raster, sample
from wayword_core.formula import Formula

CERTAIN = 1e12  # the log-odds of `true`; finite, so that differences stay numbers
_NEGLIGIBLE = -37.0  # a term this far below the largest is lost to rounding


class Score(NamedTuple):
    """A formula's log-odds as a function of where the robot is at fixed times."""

    circuit: Circuit
    fields: Fields

    @staticmethod
    def of(
        formula: Formula,
        fields: Mapping[str, Field],
        times: Floats,
        rule: Rule = Rule.MUTUALLY_EXCLUSIVE,
        raster: Raster = NO_RASTER,
        loop_from: int | None = None,
    ) -> "Score":
        """`fields` is keyed by proposition; see `unroll` for the rest."""
        names = sorted(formula.places)
        circuit = unroll(formula, names, times, rule, loop_from)
        return Score(circuit, Fields.of([fields[name] for name in names], raster))

    def at(self, paths: Floats) -> tuple[Floats, Floats]:
        """Log-odds (B,) and their gradients (B, T, 2) for (B, T, 2) positions in metres."""
        self.require_samples(paths.shape[1:])
        return _score_batch(self, np.ascontiguousarray(paths, dtype=np.float64))

    def require_samples(self, shape: tuple[int, ...]) -> None:
        """Kernels don't check their indices, so their callers do."""
        leaves = self.circuit.first_gate - 1
        if len(shape) != 2 or shape[1] != 2 or shape[0] * len(self.fields.table) != leaves:
            raise ValueError(f"a path of shape {shape} isn't one (x, y) for each of the times")


class Tape(NamedTuple):
    """What one evaluation records. `adjoints[slot]` is d(log-odds) / d(value of the slot)."""

    values: Floats
    adjoints: Floats
    shares: Floats
    slopes: Floats


@inline
def new_tape(score: Score) -> Tape:
    circuit = score.circuit
    slots = circuit.first_gate + len(circuit.hard)
    slopes = np.empty((circuit.first_gate - 1, 2))
    return Tape(np.empty(slots), np.empty(slots), np.empty(len(circuit.inputs)), slopes)


@kernel
def evaluate(score: Score, points: Floats, tape: Tape, gradient: Floats) -> float:
    """The log-odds of one path. Writes its `gradient`."""
    values, adjoints, shares, slopes = tape
    values[0] = -CERTAIN
    sample(score.fields, points, values[1:], slopes)
    log_odds = _forwards(score.circuit, values, shares)
    _backwards(score.circuit, shares, adjoints)
    for i in range(len(points)):
        along_x = along_y = 0.0
        for leaf in range(i, len(slopes), len(points)):
            along_x += adjoints[1 + leaf] * slopes[leaf, 0]
            along_y += adjoints[1 + leaf] * slopes[leaf, 1]
        gradient[i, 0], gradient[i, 1] = along_x, along_y
    return log_odds


@inline
def _sign(wire: int) -> float:
    return 1.0 - 2.0 * (wire & 1)


@inline
def _forwards(circuit: Circuit, values: Floats, shares: Floats) -> float:
    """Also records each input's share of its gate, so that the way back needs no exponentials."""
    starts, inputs, hard, first_gate, output = circuit
    for gate in range(len(hard)):
        first, last = starts[gate], starts[gate + 1]
        top, winner = -math.inf, first
        for i in range(first, last):
            shares[i] = value = values[inputs[i] >> 1] * _sign(inputs[i])
            if value > top:
                top, winner = value, i
        total = 1.0
        for i in range(first, last):
            below = shares[i] - top
            shares[i] = 0.0
            if not hard[gate] and i != winner and below > _NEGLIGIBLE:
                shares[i] = math.exp(below)
                total += shares[i]
        shares[winner] = 1.0
        if total > 1.0:
            top += math.log(total)
            for i in range(first, last):
                shares[i] /= total
        values[first_gate + gate] = top
    return float(values[output >> 1] * _sign(output))


@inline
def _backwards(circuit: Circuit, shares: Floats, adjoints: Floats) -> None:
    starts, inputs, hard, first_gate, output = circuit
    for slot in range(len(adjoints)):
        adjoints[slot] = 0.0
    adjoints[output >> 1] = _sign(output)
    for gate in range(len(hard) - 1, -1, -1):
        adjoint = adjoints[first_gate + gate]
        if abs(adjoint) > 1e-100:  # also keeps clear of slow subnormal numbers
            for i in range(starts[gate], starts[gate + 1]):
                adjoints[inputs[i] >> 1] += adjoint * shares[i] * _sign(inputs[i])


@kernel
def _score_batch(score: Score, paths: Floats) -> tuple[Floats, Floats]:
    tape, log_odds, gradients = new_tape(score), np.empty(len(paths)), np.empty(paths.shape)
    for path in range(len(paths)):
        log_odds[path] = evaluate(score, paths[path], tape, gradients[path])
    return log_odds, gradients
