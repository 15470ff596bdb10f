"""Gradient ascent on controls: the paper's equation 5, with its control cost and Adam's steps."""

import math
from typing import NamedTuple

import numpy as np

from rstl_planner_node.arrays import Floats
from rstl_planner_node.compiled import inline, kernel
from rstl_planner_node.rstl.dynamics import Dynamics, pull_back, roll_out
from rstl_planner_node.rstl.score import Score, evaluate, new_tape

_MOMENTUM, _MEMORY = 0.9, 0.99


class Ascent(NamedTuple):
    """It maximises log P(success) - `control_cost` * the sum of squared controls.

    `rate` is a step's size as a fraction of each control's range. The ascent ends early once the
    log-odds reach `enough`.
    """

    iterations: int = 300
    rate: float = 0.03
    control_cost: float = 0.01
    enough: float = math.inf


def ascend_controls(
    score: Score, dynamics: Dynamics, start: Floats, controls: Floats, ascent: Ascent
) -> tuple[Floats, float]:
    """The best (steps, 2) controls met on the way up from the given ones, and their log-odds."""
    states = dynamics.states(start, controls)
    score.require_samples((len(states), 2))
    return _ascend(score, dynamics, states, np.array(controls, np.float64, order="C"), ascent)


@kernel
def _ascend(
    score: Score, dynamics: Dynamics, states: Floats, controls: Floats, ascent: Ascent
) -> tuple[Floats, float]:
    tape, points, by_point = new_tape(score), np.empty((len(states), 2)), np.empty((len(states), 2))
    gradient, moments = np.empty(controls.shape), np.zeros((len(controls), 2, 2))
    best, best_objective, best_log_odds = controls.copy(), -math.inf, -math.inf
    for iteration in range(1, ascent.iterations + 2):
        roll_out(dynamics, controls, states)
        for i in range(len(states)):
            points[i, 0], points[i, 1] = states[i, 0], states[i, 1]
        log_odds = evaluate(score, points, tape, by_point)
        objective = min(log_odds, 0.0) - math.log1p(math.exp(-abs(log_odds)))
        for k in range(len(controls)):
            objective -= ascent.control_cost * (controls[k, 0] ** 2 + controls[k, 1] ** 2)
        if log_odds >= ascent.enough and iteration > 1:
            return controls, log_odds
        if objective > best_objective:
            best, best_objective, best_log_odds = controls.copy(), objective, log_odds
        pull_back(dynamics, controls, states, by_point, gradient)
        failure = 1 / (1 + math.exp(min(log_odds, 500.0)))
        _step(dynamics, controls, gradient, failure, moments, iteration, ascent)
    return best, best_log_odds


@inline
def _step(
    dynamics: Dynamics,
    controls: Floats,
    gradient: Floats,
    failure: float,
    moments: Floats,
    iteration: int,
    ascent: Ascent,
) -> None:
    unbias = math.sqrt(1 - _MEMORY**iteration) / (1 - _MOMENTUM**iteration)
    for axis in range(2):
        size = ascent.rate * unbias * (dynamics.highest[axis] - dynamics.lowest[axis])
        for k in range(len(controls)):
            slope = failure * gradient[k, axis] - 2 * ascent.control_cost * controls[k, axis]
            mean = _MOMENTUM * moments[k, axis, 0] + (1 - _MOMENTUM) * slope
            power = _MEMORY * moments[k, axis, 1] + (1 - _MEMORY) * slope * slope
            moments[k, axis, 0], moments[k, axis, 1] = mean, power
            controls[k, axis] += size * mean / (math.sqrt(power) + 1e-12)
