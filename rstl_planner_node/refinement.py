"""A sketch made into a smooth path by RSTL gradient ascent."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rstl_planner_node.arrays import Flags, Floats
from rstl_planner_node.floor.course import Course
from rstl_planner_node.floor.model import Floor, place_behind
from rstl_planner_node.rewrites import literals, wanted
from rstl_planner_node.rstl.circuit import Rule
from rstl_planner_node.rstl.fields import OBSTACLES, Field
from rstl_planner_node.rstl.score import Score
from rstl_planner_node.rstl.waypoints import Elastic, ascend_waypoints
from rstl_planner_node.sketch import Sketch
from wayword_core.formula import Formula, Op, Window, all_of, always, eventually, place
from wayword_core.geometry import Pose

WALL = "touching an obstacle"
CLEAR_OF_WALLS = always(~place(WALL))

_PARKING, _TURNING = (0.65, 2.0, 1), (0.38, 4.0, 2)  # depth (m), sharpness, legs that meet there
_GLANCE = 1.0  # metres each way, over which a milestone's turn is judged
_HAIRPIN = math.radians(100)  # a sharper turn at a milestone is made on the spot


@dataclass(frozen=True)
class Style:
    """Sharpnesses are log-odds per metre: the gentler the field, the wider the margin."""

    wall_sharpness: float
    place_sharpness: float
    odds_cost: float
    stiffness: float
    fineness: int = 1
    is_generous: bool = True


ROOMY = Style(wall_sharpness=25.0, place_sharpness=40.0, odds_cost=0.45, stiffness=0.3)
CLOSE = Style(100.0, 100.0, odds_cost=0.2, stiffness=0.1, fineness=3, is_generous=False)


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
    formula = sketch.formula & CLEAR_OF_WALLS
    if sketch.mission.formula.is_timed:
        formula &= all_of(_itinerary(sketch, marks))
    fields = {name: field_of(floor, name, style) for name in formula.places}
    pinned = np.zeros(len(path.points), np.bool_)
    pinned[[0, path.loop_from or 0]] = True
    pinned[-1] = path.loop_from is not None or path.end is not None or len(course.route.nodes) == 1
    hinges = _hinges(path, list(marks.values()), round(_GLANCE / spacing))
    for name, index, field in _lures(sketch, marks, hinges) if style.is_generous else ():
        fields[name] = field
        formula &= eventually(place(name), Window(index, index))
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


def field_of(floor: Floor, proposition: str, style: Style) -> Field:
    if proposition == WALL:
        return Field(OBSTACLES, style.wall_sharpness, -floor.world.robot.radius)
    name, offset = place_behind(proposition), floor.thresholds[proposition]
    sigma = floor.world.places[name].sigma * style.is_generous
    # A place that may not be quite where it is drawn is entered deeper, and passed wider.
    offset += math.copysign(sigma, offset) * (name != proposition)
    return Field(floor.shapes[name], style.place_sharpness, offset, sigma)


def _hinges(path: Path, milestones: list[int], glance: int) -> Flags:
    points, hinges = path.points, np.zeros(len(path.points), np.bool_)
    for i in milestones[1:-1]:
        back = complex(*(points[i] - points[max(i - glance, 0)]))
        ahead = complex(*(points[min(i + glance, len(points) - 1)] - points[i]))
        hinges[i] = abs(np.angle(ahead * back.conjugate())) > _HAIRPIN
    hinges[[*path.halts, path.loop_from or 0]] = True
    return hinges


def _lures(
    sketch: Sketch, marks: dict[int, int], hinges: Flags
) -> Iterator[tuple[str, int, Field]]:
    """Gentle fields that draw the robot out of a goal's doorway before it turns round or parks.

    They are too weak to push it near a wall. Yields each one's name and waypoint.
    """
    floor, route, last = sketch.mission.floor, sketch.route, len(hinges) - 1
    for position in route.milestones:
        index = marks[position]
        if hinges[index] or index == last:
            depth, sharpness, legs = _PARKING if index == last else _TURNING
            # The lure's pull, odds cost * sharpness * odds, balances that of the legs at `depth`.
            balance = math.log(legs / (ROOMY.odds_cost * sharpness)) / sharpness
            for name in sorted({*map(place_behind, sketch.reached(position))}):
                offset = min(depth, 0.8 * floor.deepest[name]) + balance
                yield f"{name} at {index}", index, Field(floor.shapes[name], sharpness, offset)


def _itinerary(sketch: Sketch, marks: dict[int, int]) -> Iterator[Formula]:
    """What the route does, waypoint by waypoint, that its timing may depend on."""
    terrain, route = sketch.terrain, sketch.route
    goals, rules = wanted(sketch.formula), {*literals(sketch.mission.formula)}
    for first, after in pairwise(marks):
        arrival = terrain.labels(route.nodes[min(after, len(route.nodes) - 1)])
        there = Window(marks[after], marks[after])
        yield from (eventually(place(name), there) for name in sorted(arrival & goals))
        if route.states[first].formula.is_timed:
            passed = {terrain.labels(node) for node in route.nodes[first:after]}
            for rule in sorted(rules, key=str):
                if all(_obeys(labels, rule) for labels in passed):
                    last = marks[after] - (not _obeys(arrival, rule))
                    yield always(rule, Window(marks[first], last))


def _obeys(labels: frozenset[str], literal: Formula) -> bool:
    return (literal.places <= labels) == (literal.op is Op.PLACE)
