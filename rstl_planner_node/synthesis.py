"""Controls over a fixed horizon for a holonomic or double-integrator robot: search, then ascent."""

from itertools import islice

import numpy as np

from rstl_planner_node.arrays import Floats
from rstl_planner_node.candidates import candidates
from rstl_planner_node.floor.model import Floor
from rstl_planner_node.mission import Mission
from rstl_planner_node.objective import CLEAR_OF_WALLS, Style, field_of
from rstl_planner_node.rewrites import is_dwell
from rstl_planner_node.rstl.circuit import Rule
from rstl_planner_node.rstl.controls import Ascent, ascend_controls
from rstl_planner_node.rstl.dynamics import Dynamics
from rstl_planner_node.rstl.score import Score
from rstl_planner_node.search.budget import Budget
from rstl_planner_node.sketch import Sketch
from wayword_core.errors import TimedOut
from wayword_core.formula import Formula
from wayword_core.geometry import Pose
from wayword_core.trajectory import Checker, Trajectory
from wayword_core.world import World

_STYLE = Style(30.0, 30.0, odds_cost=0.0, stiffness=0.0, is_generous=False)
_ASCENTS = [Ascent(60, 0.01, 0.0, enough=0.0), *[Ascent(800, 0.003, 0.0, enough=1.0)] * 3]
_EFFORT = 0.3  # weighs squared controls against squared metres off the route
_SKETCHES = 3


class Synthesiser:
    """For dynamics that are linear and alike in x and y. Making one does the world's set-up."""

    def __init__(self, world: World) -> None:
        self._floor, self._checker = Floor(world), Checker(world)
        self._obstacles = self._floor.lattice.signed_raster()

    def controls(self, formula: Formula, dynamics: Dynamics, start: Floats, steps: int) -> Floats:
        """(steps, 2) controls within bounds, whose path the checker has passed; or TimedOut."""
        floor, times = self._floor, dynamics.times(steps)
        mission = Mission.of(floor, formula, Pose(*start[:2].tolist()), Budget(), polish=0)
        whole = formula & CLEAR_OF_WALLS
        fields = {name: field_of(floor, name, _STYLE) for name in whole.places}
        score = Score.of(whole, fields, times, Rule.LOWER_BOUND, self._obstacles)
        for sketch in islice(candidates(mission), _SKETCHES):
            controls = _tracking(dynamics, start, _reference(sketch, dynamics, steps))
            for ascent in _ASCENTS:
                controls, _ = ascend_controls(score, dynamics, start, controls, ascent)
                points = dynamics.states(start, controls)[:, :2]
                rows = np.column_stack([times, points, np.zeros(len(times))])[:: dynamics.substeps]
                if self._passes(Trajectory(rows), formula):
                    return controls
        raise TimedOut(f"I found no controls that satisfy that in {steps} steps")

    def _passes(self, trajectory: Trajectory, formula: Formula) -> bool:
        checker = self._checker
        return checker.satisfies(trajectory, formula) and not any(checker.collisions(trajectory))


def _reference(sketch: Sketch, dynamics: Dynamics, steps: int) -> Floats:
    """Where to be after each step: along the route at an even pace, with its waits."""
    course, formula = sketch.course(), sketch.mission.formula
    wait = max((node.bounds.high for node in formula.walk() if is_dwell(node)), default=0.0)
    corners = np.vstack([np.vstack([leg[:1], leg]) for leg in course.legs])
    waits = np.zeros(len(corners))
    firsts = np.cumsum([0, *(len(leg) + 1 for leg in course.legs[:-1])]) + 1
    waits[firsts] = [wait * (position in sketch.route.halts) for position in course.positions[:-1]]
    waits[1] += dynamics.step
    metres = abs(np.diff(corners, axis=0, prepend=corners[:1])).max(axis=1)  # bounds are per axis
    moving = max((steps - 0.5) * dynamics.step - waits.sum(), dynamics.step)
    times = np.cumsum(waits + metres * moving / max(metres.sum(), 1e-9))
    samples = dynamics.step * np.arange(1, steps + 1)
    return np.column_stack([np.interp(samples, times, axis) for axis in corners.T])


def _tracking(dynamics: Dynamics, start: Floats, reference: Floats) -> Floats:
    """The controls that follow the reference best, by least squares."""
    steps, every = len(reference), slice(dynamics.substeps, None, dynamics.substeps)
    nudge = np.zeros((steps, 2))
    drift = dynamics.states(start, nudge)[every, :2]
    nudge[0, 0] = size = 1e-3 * dynamics.highest[0]
    response = dynamics.states(np.zeros(4), nudge)[every, 0] / size
    effect = np.tril(response[np.subtract.outer(np.arange(steps), np.arange(steps))])
    normal = effect.T @ effect + _EFFORT * np.eye(steps)
    return np.asarray(np.linalg.solve(normal, effect.T @ (reference - drift)))
