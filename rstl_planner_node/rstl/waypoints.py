"""Gradient ascent on waypoints, which turns a search's route into a smooth path with margins.

It minimises `odds_cost * exp(-L) + length + bending`, where L is the log-odds. The odds against
success are a plain sum over a conjunction's terms, so one tight doorway doesn't hide the others.
Steps are preconditioned by the banded Gauss-Newton Hessian: O(T) each, and a few dozen suffice.
"""

import math
from typing import NamedTuple

import numpy as np

from rstl_planner_node.arrays import Flags, Floats
from rstl_planner_node.compiled import inline, kernel
from rstl_planner_node.rstl.score import Score, Tape, evaluate, new_tape

_BAND = 5  # x and y of a waypoint meet those of the next two
_PINNED = 1e12
_MAX_ODDS = 25.0  # as a logarithm
_MEMORY, _WARM_UP = 0.9, 12
_SIDEWAYS = 0.05  # of a field's curvature, along its contours: they are seldom straight for long
_SETTLED = 2e-3  # metres a step


class Elastic(NamedTuple):
    """How a path resists the fields. `stiffness` (m) is about the radius of its bends."""

    spacing: float  # metres between waypoints
    stiffness: float
    odds_cost: float  # metres of path worth one unit of the odds against success
    max_step: float  # metres; less than the body's width, so that nothing jumps a wall
    iterations: int = 24


def ascend_waypoints(
    score: Score, points: Floats, pinned: Flags, hinges: Flags, elastic: Elastic
) -> Floats:
    """Better (T, 2) waypoints. The `pinned` don't move, and the path bends freely at `hinges`."""
    score.require_samples(points.shape)
    return _ascend(score, points.copy(), pinned, hinges, elastic)


@kernel
def _ascend(score: Score, points: Floats, pinned: Flags, hinges: Flags, elastic: Elastic) -> Floats:
    count, flat = len(points), points.reshape(-1)
    tape, gradient, curvature = new_tape(score), np.empty((count, 2)), np.zeros((count, 3))
    shape = _shape_hessian(hinges, elastic)
    hessian, step = np.empty(shape.shape), np.empty(2 * count)
    for iteration in range(elastic.iterations):
        log_odds = evaluate(score, points, tape, gradient)
        odds = elastic.odds_cost * math.exp(min(-log_odds, _MAX_ODDS))
        # The objective has ridges: a box's corner, the middle of a door, a change of the waypoint
        # that is deepest in a goal. Remembering the curvature of both sides damps the zigzag.
        memory = min(iteration / _WARM_UP, _MEMORY)
        _shape_forces(shape, flat, hessian, step)
        for i in range(count):
            _update_curvature(tape, i, odds, memory, curvature)
            step[2 * i] += odds * gradient[i, 0]
            step[2 * i + 1] += odds * gradient[i, 1]
            hessian[2 * i, 0] += _PINNED if pinned[i] else curvature[i, 0]
            hessian[2 * i + 1, 0] += _PINNED if pinned[i] else curvature[i, 1]
            hessian[2 * i + 1, 1] += curvature[i, 2]
        _solve(hessian, step)
        if _advance(points, step, pinned, elastic.max_step) < _SETTLED:
            break
    return points


@inline
def _shape_hessian(hinges: Flags, elastic: Elastic) -> Floats:
    """Of squared first and second differences; [i, k] is the matrix's entry (i, i - k)."""
    band = np.zeros((2 * len(hinges), _BAND))
    tension, bending = 1 / elastic.spacing, elastic.stiffness**2 / elastic.spacing**3
    for i in range(2, len(band)):
        band[i - 2, 0] += tension
        band[i, 0] += tension
        band[i, 2] -= tension
        if i >= 4 and not hinges[i // 2 - 1]:
            band[i - 4, 0] += bending
            band[i - 2, 0] += 4 * bending
            band[i, 0] += bending
            band[i - 2, 2] -= 2 * bending
            band[i, 2] -= 2 * bending
            band[i, 4] += bending
    return band


@inline
def _shape_forces(shape: Floats, flat: Floats, hessian: Floats, forces: Floats) -> None:
    """Start the step's equations with the path's own tension and bending."""
    for i in range(len(flat)):
        forces[i] = 0.0
        for k in range(_BAND):
            hessian[i, k] = shape[i, k]
        hessian[i, 0] += 1e-4
        for k in range(2, min(i + 1, _BAND), 2):
            pull = shape[i, k] * (flat[i] - flat[i - k])
            forces[i] += pull
            forces[i - k] -= pull


@inline
def _update_curvature(tape: Tape, i: int, odds: float, memory: float, curvature: Floats) -> None:
    """The fields' Hessian at a waypoint, as (xx, yy, xy)."""
    xx, yy, xy = memory * curvature[i, 0], memory * curvature[i, 1], memory * curvature[i, 2]
    for leaf in range(i, len(tape.slopes), len(curvature)):
        weight = odds * abs(tape.adjoints[1 + leaf])
        along_x, along_y = tape.slopes[leaf, 0], tape.slopes[leaf, 1]
        sideways = _SIDEWAYS * (along_x * along_x + along_y * along_y)
        xx += weight * (along_x * along_x + sideways)
        yy += weight * (along_y * along_y + sideways)
        xy += weight * along_x * along_y
    curvature[i, 0], curvature[i, 1], curvature[i, 2] = xx, yy, xy


@inline
def _solve(band: Floats, values: Floats) -> None:
    """Solve in place by LDL'. Scipy's solver would cost its import, and a call from Python."""
    size = len(values)
    for i in range(size):
        for k in range(1, min(_BAND, size - i)):
            factor = band[i + k, k] / band[i, 0]
            for j in range(k, min(_BAND, size - i)):
                band[i + j, j - k] -= factor * band[i + j, j]
            band[i + k, k] = factor
            values[i + k] -= factor * values[i]
    for i in range(size - 1, -1, -1):
        values[i] /= band[i, 0]
        for k in range(1, min(_BAND, size - i)):
            values[i] -= band[i + k, k] * values[i + k]


@inline
def _advance(points: Floats, step: Floats, pinned: Flags, max_step: float) -> float:
    """Take as much of the step as is safe; returns the longest move that it asked for."""
    longest = 1e-12
    for i in range(len(points)):
        longest = max(longest, step[2 * i] ** 2 + step[2 * i + 1] ** 2)
    longest = math.sqrt(longest)
    scale = min(1.0, max_step / longest)
    for i in range(len(points)):
        if not pinned[i]:
            points[i, 0] += scale * step[2 * i]
            points[i, 1] += scale * step[2 * i + 1]
    return longest
