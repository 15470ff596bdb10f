"""Discrete-time models, each with the adjoint that turns a path's gradient into the controls'."""

import math
from typing import NamedTuple

import numpy as np

from rstl_planner_node.arrays import Floats
from rstl_planner_node.compiled import inline, kernel

_UNICYCLE, _HOLONOMIC, _DOUBLE_INTEGRATOR = range(3)


class Dynamics(NamedTuple):
    """A state is four numbers that begin with x and y; a control is two, held for `step` seconds.

    Each step is sampled `substeps` times, so that the score also sees what lies between steps.
    """

    kind: int
    step: float
    substeps: int
    lowest: tuple[float, float]
    highest: tuple[float, float]
    max_speed: float = math.inf

    def times(self, steps: int) -> Floats:
        """Seconds at each sample of a rollout."""
        return np.arange(steps * self.substeps + 1.0) * self.step / self.substeps

    def states(self, start: Floats, controls: Floats) -> Floats:
        """The samples (steps * substeps + 1, 4) under (steps, 2) controls, held to their bounds."""
        states = np.empty((len(controls) * self.substeps + 1, 4))
        states[0] = start
        roll_out(self, np.array(controls, np.float64).reshape(len(controls), 2), states)
        return states


def unicycle(step: float, max_speed: float, max_turn_rate: float, substeps: int = 1) -> Dynamics:
    """State (x, y, yaw, 0); controls are forward speed (m/s) and turn rate (rad/s)."""
    speed, turn = float(max_speed), float(max_turn_rate)
    return Dynamics(_UNICYCLE, float(step), substeps, (0.0, -turn), (speed, turn))


def holonomic(step: float, max_speed: float, substeps: int = 1) -> Dynamics:
    """State (x, y, 0, 0); controls are the velocity (m/s), bounded per axis."""
    speed = float(max_speed)
    return Dynamics(_HOLONOMIC, float(step), substeps, (-speed, -speed), (speed, speed))


def double_integrator(
    step: float, max_speed: float, max_acceleration: float, substeps: int = 1
) -> Dynamics:
    """State (x, y, vx, vy); controls are the acceleration (m/s²). Bounds are per axis."""
    most = float(max_acceleration)
    return Dynamics(
        _DOUBLE_INTEGRATOR, float(step), substeps, (-most, -most), (most, most), float(max_speed)
    )


@kernel
def roll_out(dynamics: Dynamics, controls: Floats, states: Floats) -> None:
    """Fill in the states after the first, clipping the controls in place to every bound."""
    kind, step, substeps, lowest, highest, max_speed = dynamics
    x, y, third, fourth = states[0]
    tick = step / substeps
    for k in range(len(controls)):
        u = min(max(controls[k, 0], lowest[0]), highest[0])
        w = min(max(controls[k, 1], lowest[1]), highest[1])
        if kind == _DOUBLE_INTEGRATOR:
            u = min(max(u, (-max_speed - third) / step), (max_speed - third) / step)
            w = min(max(w, (-max_speed - fourth) / step), (max_speed - fourth) / step)
        controls[k, 0], controls[k, 1] = u, w
        for i in range(k * substeps + 1, (k + 1) * substeps + 1):
            if kind == _UNICYCLE:
                heading = third + w * tick / 2
                x, y = x + u * tick * math.cos(heading), y + u * tick * math.sin(heading)
                third += w * tick
            elif kind == _HOLONOMIC:
                x, y = x + u * tick, y + w * tick
            else:
                x, y = x + third * tick, y + fourth * tick
                if i == (k + 1) * substeps:
                    third, fourth = third + u * step, fourth + w * step
            states[i, 0], states[i, 1], states[i, 2], states[i, 3] = x, y, third, fourth


@inline
def pull_back(
    dynamics: Dynamics, controls: Floats, states: Floats, by_point: Floats, by_control: Floats
) -> None:
    """Write the gradient `by_control`, given the gradient `by_point` at each sample."""
    kind, step, substeps = dynamics.kind, dynamics.step, dynamics.substeps
    tick = step / substeps
    by_x = by_y = by_third = by_fourth = 0.0
    for k in range(len(controls) - 1, -1, -1):
        by_u = by_w = 0.0
        if kind == _DOUBLE_INTEGRATOR:
            by_u, by_w = by_third * step, by_fourth * step
        for i in range((k + 1) * substeps, k * substeps, -1):
            by_x, by_y = by_x + by_point[i, 0], by_y + by_point[i, 1]
            if kind == _UNICYCLE:
                heading = (states[i - 1, 2] + states[i, 2]) / 2
                cos, sin = math.cos(heading), math.sin(heading)
                by_heading = controls[k, 0] * tick * (by_y * cos - by_x * sin)
                by_u += tick * (by_x * cos + by_y * sin)
                by_w += tick * (by_third + by_heading / 2)
                by_third += by_heading
            elif kind == _HOLONOMIC:
                by_u, by_w = by_u + by_x * tick, by_w + by_y * tick
            else:
                by_third, by_fourth = by_third + by_x * tick, by_fourth + by_y * tick
        by_control[k, 0], by_control[k, 1] = by_u, by_w
