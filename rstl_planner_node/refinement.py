"""A sketch made into a smooth path by RSTL gradient ascent."""

import math
from dataclasses import dataclass

import numpy as np

from rstl_planner_node.arrays import Flags, Floats
from rstl_planner_node.floor.course import Course
from rstl_planner_node.objective import Style, objective
from rstl_planner_node.rstl.circuit import Rule
from rstl_planner_node.rstl.score import Score
from rstl_planner_node.rstl.waypoints import Elastic, ascend_waypoints
from rstl_planner_node.sketch import Sketch
from wayword_core.geometry import Pose

_GLANCE = 1.0  # metres each way, over which a visit's turn is judged
_HAIRPIN = math.radians(100)  # a sharper turn at a visit is made on the spot


@dataclass(frozen=True, eq=False)
class Path:
    """Points (N, 2) with no times yet. The robot stands at the indices in `halts`."""

    points: Floats
    halts: tuple[int, ...] = ()
    loop_from: int | None = None
    end: Pose | None = None

    def after(self, lead_in: Floats) -> "Path":
        """Preceded by points that end where it begins."""
        shift = len(lead_in) - 1
        halts = (shift, *(halt + shift for halt in self.halts))
        loop_from = None if self.loop_from is None else self.loop_from + shift
        return Path(np.vstack([lead_in[:-1], self.points]), halts, loop_from, self.end)


def refined(sketch: Sketch, style: Style) -> Path:
    floor, course = sketch.mission.floor, sketch.course()
    radius = floor.world.robot.radius
    spacing = float(np.clip(radius / 2, 0.04, 0.15)) / style.fineness
    path, marks = _joined(course, [_resampled(leg, spacing) for leg in course.legs])
    pinned = np.zeros(len(path.points), np.bool_)
    pinned[[0, path.loop_from or 0]] = True
    pinned[-1] = path.loop_from is not None or path.end is not None or len(course.route.nodes) == 1
    visits = [marks[position] for position in course.route.milestones if sketch.reached(position)]
    hinges = _hinges(path, visits, round(_GLANCE / spacing))
    formula, fields = objective(sketch, style, path.points, marks, hinges)
    times = np.arange(float(len(path.points)))
    score = Score.of(formula, fields, times, Rule.LOWER_BOUND, floor.lattice.raster, path.loop_from)
    elastic = Elastic(spacing, style.stiffness, style.odds_cost, float(np.clip(radius, 0.05, 0.2)))
    points = ascend_waypoints(score, path.points, pinned, hinges, elastic)
    return Path(points, path.halts, path.loop_from, path.end)


def unrefined(sketch: Sketch) -> Path:
    """Along the lattice: the last resort, for a gap too tight for anything smoother."""
    course = sketch.course(taut=False)
    return _joined(course, course.legs)[0]


def _joined(course: Course, legs: list[Floats]) -> tuple[Path, dict[int, int]]:
    """The path, and the index in it of each of the course's positions."""
    indices = np.cumsum([0, *(len(leg) - 1 for leg in legs)]).tolist()
    marks, route = dict(zip(course.positions, indices, strict=True)), course.route
    points = np.vstack([legs[0][:1], *(leg[1:] for leg in legs)])
    loop_from = None if route.loop_from is None else marks[route.loop_from]
    return Path(points, tuple(marks[halt] for halt in route.halts), loop_from, course.end), marks


def _resampled(corners: Floats, spacing: float) -> Floats:
    along = np.append(0.0, np.hypot(*np.diff(corners, axis=0).T).cumsum())
    stations = np.linspace(0.0, along[-1], max(math.ceil(along[-1] / spacing), 1) + 1)
    return np.column_stack([np.interp(stations, along, axis) for axis in corners.T])


def _hinges(path: Path, visits: list[int], glance: int) -> Flags:
    points, hinges = path.points, np.zeros(len(path.points), np.bool_)
    for i in visits:
        back = complex(*(points[i] - points[max(i - glance, 0)]))
        ahead = complex(*(points[min(i + glance, len(points) - 1)] - points[i]))
        hinges[i] = abs(np.angle(ahead * back.conjugate())) > _HAIRPIN
    hinges[[*path.halts, path.loop_from or 0]] = True
    return hinges
