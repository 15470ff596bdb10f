"""What refinement ascends: a sketch's formula, the walls, and a few preferences, as RSTL."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rstl_planner_node.arrays import Flags, Floats
from rstl_planner_node.floor.model import Floor, place_behind
from rstl_planner_node.rewrites import literals, substituted, wanted
from rstl_planner_node.rstl.fields import OBSTACLES, Field, depths
from rstl_planner_node.sketch import Sketch
from wayword_core.formula import Formula, Op, Window, all_of, always, eventually, place

WALL = "touching an obstacle"
CLEAR_OF_WALLS = always(~place(WALL))

_PARKING, _TURNING = 0.65, 0.38  # metres into a goal
_TAUT_CORNER = 0.33  # the path's pull on a waypoint as it rounds a corner, where a leg's is 1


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


def objective(
    sketch: Sketch, style: Style, points: Floats, marks: dict[int, int], hinges: Flags
) -> tuple[Formula, dict[str, Field]]:
    """A formula whose windows count waypoints, and its fields.

    `marks` gives the waypoint of each position on the route at which a leg begins or ends.
    """
    floor, formula = sketch.mission.floor, sketch.formula & CLEAR_OF_WALLS
    if sketch.mission.formula.is_timed:
        formula &= all_of([*_itinerary(sketch, marks), *_fast_lanes(sketch, points)])
    fields = {name: field_of(floor, name, style) for name in formula.places}
    if not style.is_generous:
        return formula, fields
    kept = sorted(name for name in wanted(formula) if name == place_behind(name))
    whole = {place(name): place(name) & place(f"all in {name}") for name in kept}
    formula = substituted(formula, lambda literal: whole.get(literal, literal)) if kept else formula
    for name in kept:
        fields[f"all in {name}"] = _lure(floor, name, floor.world.robot.radius + 0.05, _TAUT_CORNER)
    for name, index, field in _out_of_doorways(sketch, marks, hinges):
        fields[name] = field
        formula &= eventually(place(name), Window(index, index))
    return formula, fields


def field_of(floor: Floor, proposition: str, style: Style) -> Field:
    if proposition == WALL:
        return Field(OBSTACLES, style.wall_sharpness, -floor.world.robot.radius)
    name, offset = place_behind(proposition), floor.thresholds[proposition]
    sigma = floor.world.places[name].sigma * style.is_generous
    # A place that may not be quite where it is drawn is entered deeper, and passed wider.
    offset += math.copysign(sigma, offset) * (name != proposition)
    return Field(floor.shapes[name], style.place_sharpness, offset, sigma)


def _lure(floor: Floor, name: str, depth: float, pull: float) -> Field:
    """A field that balances the path's `pull` at `depth` m; too gentle to push it near a wall."""
    sharpness = (2.0 if pull < 1 else 1.4) / depth
    balance = math.log(pull / (ROOMY.odds_cost * sharpness)) / sharpness
    return Field(
        floor.shapes[name], sharpness, min(depth, 0.8 * max(floor.deepest[name], 0.0)) + balance
    )


def _out_of_doorways(
    sketch: Sketch, marks: dict[int, int], hinges: Flags
) -> Iterator[tuple[str, int, Field]]:
    """Lures for where the robot turns round or parks, with each one's name and waypoint."""
    last = len(hinges) - 1
    parking = min(_TURNING + 0.004 * last, _PARKING)  # a short trip has little length to spare
    for position in sketch.route.milestones:
        if hinges[index := marks[position]] or index == last:
            depth, legs = (parking, 1) if index == last else (_TURNING, 2)
            for name in sorted({*map(place_behind, sketch.reached(position))}):
                yield f"{name} at {index}", index, _lure(sketch.mission.floor, name, depth, legs)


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


def _fast_lanes(sketch: Sketch, points: Floats) -> Iterator[Formula]:
    """Waypoints that the search kept out of a slow place stay out."""
    for name in sorted(sketch.mission.slow_places):
        outside = depths(sketch.mission.floor.shapes[name], points) < 0
        stretches = np.flatnonzero(np.diff(outside, prepend=False, append=False)).reshape(-1, 2)
        yield from (
            always(~place(name), Window(first, end - 1)) for first, end in stretches.tolist()
        )


def _obeys(labels: frozenset[str], literal: Formula) -> bool:
    return (literal.places <= labels) == (literal.op is Op.PLACE)
