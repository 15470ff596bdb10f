"""The paper's planner: ascent on a unicycle's controls from ten random starts. It often fails."""

import math

import numpy as np
import shapely

from rstl_planner_node.arrays import Floats
from rstl_planner_node.floor.model import Floor, place_behind
from rstl_planner_node.mission import Mission
from rstl_planner_node.objective import CLEAR_OF_WALLS, WALL
from rstl_planner_node.refinement import Path
from rstl_planner_node.rewrites import deepened, goals
from rstl_planner_node.rstl.controls import Ascent, ascend_controls
from rstl_planner_node.rstl.dynamics import unicycle
from rstl_planner_node.rstl.fields import OBSTACLES, Field, Raster
from rstl_planner_node.rstl.score import Score
from wayword_core.formula import Formula
from wayword_core.trajectory import Trajectory

STARTS = 10
SHARPNESS = 8.0  # log-odds per metre

_STEPS = 40
_SUBSTEPS = 5
_SPARE_TIME = 1.5  # the horizon, over the time of a straight tour of the goals
_ASCENT = Ascent(iterations=600, rate=0.02, control_cost=0.01)
_STRAY = 0.004  # metres by which a path may be simplified


def paper_score(floor: Floor, formula: Formula, trajectory: Trajectory) -> float:
    """The log-odds of equation 4, over the trajectory's rows."""
    fields, times = _fields(floor, formula), trajectory.times
    score = Score.of(formula, fields, times, loop_from=trajectory.loop_from)
    return float(score.at(trajectory.points[None])[0][0])


def paper_paths(mission: Mission, obstacles: Raster) -> list[Path]:
    """Where each ascent ends up, best score first; whether any is valid is for the checker."""
    floor, robot, pose = mission.floor, mission.floor.world.robot, mission.start.pose
    formula = deepened(mission.formula, goals(mission.formula)) & CLEAR_OF_WALLS
    dynamics = unicycle(_horizon(mission) / _STEPS, robot.max_speed, robot.max_turn_rate, _SUBSTEPS)
    dynamics = dynamics._replace(
        lowest=(0.0, max(dynamics.lowest[1], -1 / dynamics.step)),
        highest=(dynamics.highest[0], min(dynamics.highest[1], 1 / dynamics.step)),
    )
    score = Score.of(formula, _fields(floor, formula), dynamics.times(_STEPS), raster=obstacles)
    random, start, found = np.random.default_rng(0), np.array([*pose, 0.0]), []
    for _ in range(STARTS):
        mission.budget.check()
        guess = random.uniform(dynamics.lowest, dynamics.highest, (_STEPS, 2)) / 2
        controls, log_odds = ascend_controls(score, dynamics, start, guess, _ASCENT)
        found.append((log_odds, _path(dynamics.states(start, controls)[:, :2])))
    return [path for _, path in sorted(found, key=lambda result: -result[0])]


def _fields(floor: Floor, formula: Formula) -> dict[str, Field]:
    fields = {WALL: Field(OBSTACLES, 2 * SHARPNESS, -floor.world.robot.radius)}
    for proposition in formula.places - {WALL}:
        name, offset = place_behind(proposition), floor.thresholds[proposition]
        fields[proposition] = Field(
            floor.shapes[name], SHARPNESS, offset, floor.world.places[name].sigma
        )
    return fields


def _horizon(mission: Mission) -> float:
    """Seconds. The paper leaves its horizon open."""
    world = mission.floor.world
    centres = (world.places[name].area.centroid for name in sorted(goals(mission.formula)))
    tour = [mission.start.pose[:2], *((centre.x, centre.y) for centre in centres)]
    widest = max(math.dist(one, other) for one in tour for other in tour)
    return _SPARE_TIME * max(widest * (len(tour) - 1), 1.0) / world.robot.max_speed


def _path(points: Floats) -> Path:
    line = shapely.simplify(shapely.LineString(points), _STRAY, preserve_topology=False)
    return Path(shapely.get_coordinates(line) if not line.is_empty else points[[0, 0]])
