"""Times and headings for a path, such that a differential drive can really follow it."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from rstl_planner_node.arrays import Floats
from rstl_planner_node.floor.model import TIGHT_MARGIN, Floor
from rstl_planner_node.refinement import Path
from rstl_planner_node.rstl.fields import OBSTACLES, depths
from wayword_core.geometry import wrap_angle
from wayword_core.world import Robot

_CORNER = 0.55  # radians between segments from which the robot stops to turn
_TICK = 0.1  # seconds between rows while speeding up from rest, or turning on the spot
_LONGEST = 0.2  # metres between rows
_SHORTEST = 2e-3  # metres; a shorter step is dropped, having no direction to speak of
_NO_MOVE = 1e-4  # metres
_CREEP = 0.2  # m/s with hardly any room to spare


def with_headroom(robot: Robot, hurried: bool) -> Robot:
    """The limits to plan with, leaving the follower some of each to correct its errors."""
    speed, rest = (1.0, 0.9) if hurried else (0.95, 0.7)
    return replace(
        robot,
        max_speed=speed * robot.max_speed,
        max_turn_rate=max(rest, 0.8) * robot.max_turn_rate,
        max_acceleration=rest * robot.max_acceleration,
        max_turn_acceleration=rest * robot.max_turn_acceleration,
    )


def drives(floor: Floor, path: Path, yaw: float, robot: Robot) -> tuple[list[Floats], int | None]:
    """Rows from each halt to the next, each from time 0; and the drive with which a lap begins."""
    cuts = sorted({0, *path.halts, path.loop_from or 0, len(path.points) - 1})
    found, lap = [], None if path.loop_from is None else cuts.index(path.loop_from)
    for first, last in pairwise(cuts):
        found.append(_drive(floor, path.points[first : last + 1], yaw, robot))
        yaw = found[-1][-1, 3]
    if lap is not None:  # face along the lap before it begins, and again as it ends
        found[lap - 1] = _facing(found[lap - 1], _departure(found[lap]), robot)
        opening = path.points[cuts[lap] : cuts[lap + 1] + 1]
        found[lap] = _drive(floor, opening, found[lap - 1][-1, 3], robot)
        found[-1] = _facing(found[-1], found[lap][0, 3], robot)
    elif path.end:
        found[-1] = _facing(found[-1], path.end.yaw, robot)
    return found, lap


def chained(pieces: list[Floats]) -> Floats:
    """Rows one after another; each piece starts at time 0, where the one before it ends."""
    starts = np.cumsum([0.0, *(piece[-1, 0] for piece in pieces[:-1])])
    rows = np.vstack([pieces[0][:1], *(piece[1:] for piece in pieces)])
    rows[1:, 0] += np.repeat(starts, [len(piece) - 1 for piece in pieces])
    return rows


def _departure(rows: Floats) -> float:
    """The heading with which the rows move off."""
    moved = (rows[:, 1:3] != rows[0, 1:3]).any(axis=1)
    return float(rows[max(int(moved.argmax()) - 1, 0), 3])


def _facing(rows: Floats, yaw: float, robot: Robot) -> Floats:
    return chained([rows, _spin(rows[-1, 1:3], rows[-1, 3], yaw, robot)])


def _drive(floor: Floor, points: Floats, yaw: float, robot: Robot) -> Floats:
    pieces = [np.array([[0.0, *points[0], yaw]])]
    points = _without_stutters(points)
    steps = np.diff(points, axis=0)
    headings = np.arctan2(steps[:, 1], steps[:, 0])
    corners = np.flatnonzero(abs(wrap_angle(np.diff(headings))) > _CORNER) + 1
    for first, last in pairwise([0, *corners.tolist(), len(steps)] if len(steps) else []):
        pieces.append(_spin(points[first], pieces[-1][-1, 3], headings[first], robot))
        pieces.append(_run(floor, points[first : last + 1], headings[first:last], robot))
    return chained(pieces)


def _without_stutters(points: Floats) -> Floats:
    """The ends are kept exactly, unless they are the same point."""
    while len(points) > 1:
        short = np.flatnonzero(np.hypot(*np.diff(points, axis=0).T) < _SHORTEST)
        if not len(short) or (len(points) == 2 and math.dist(*points) > _NO_MOVE):
            break
        points = np.delete(points, max(min(short[0] + 1, len(points) - 2), 1), axis=0)
    return points


def _spin(point: Floats, yaw: float, target: float, robot: Robot) -> Floats:
    """A turn on the spot, from rest to rest."""
    turn, push = wrap_angle(float(target - yaw)), robot.max_turn_acceleration
    if abs(turn) < 1e-9:
        return np.array([[0.0, *point, yaw]])
    ramp = min(robot.max_turn_rate / push, math.sqrt(abs(turn) / push))
    total = abs(turn) / (push * ramp) + ramp
    rows = np.empty((math.ceil(total / _TICK) + 1, 4))
    rows[:, 0] = times = np.linspace(0.0, total, len(rows))
    braking = np.maximum(times - total + ramp, 0.0)
    turned = (
        np.minimum(times, ramp) ** 2 / 2 + ramp * np.maximum(times - ramp, 0.0) - braking**2 / 2
    )
    rows[:, 1:3], rows[:, 3] = point, wrap_angle(yaw + math.copysign(push, turn) * turned)
    return rows


def _run(floor: Floor, points: Floats, headings: Floats, robot: Robot) -> Floats:
    """A drive from rest to rest along points with no sharp corner."""
    lengths = np.hypot(*np.diff(points, axis=0).T)
    along = np.append(0.0, lengths.cumsum())
    turns = wrap_angle(np.diff(headings))
    yaws = headings[0] + np.concatenate([[0.0], turns.cumsum() - turns / 2, [turns.sum()]])
    stations = _stations(along, robot)
    rows = np.column_stack([np.interp(stations, along, v) for v in (along, *points.T, yaws)])
    gaps = np.diff(stations)
    curvatures = np.diff(rows[:, 3]) / gaps
    speeds = _speeds(_speed_limits(floor, rows[:, 1:3].copy(), gaps), gaps, curvatures, robot)
    rows[1:, 0] = (2 * gaps / (speeds[:-1] + speeds[1:])).cumsum()
    rows[:, 3] = wrap_angle(rows[:, 3])
    return rows


def _stations(along: Floats, robot: Robot) -> Floats:
    """Distances at which to put rows: every point, and more near the ends and on long straights."""
    total, push = along[-1], robot.max_acceleration
    ramp = push * (_TICK * np.arange(1.0, 7.0)) ** 2 / 2
    ramp = ramp[2 * ramp + _SHORTEST < total]
    extra = [ramp, total - ramp] if len(ramp) else [np.array([total / 2])]
    for i in np.flatnonzero(np.diff(along) > _LONGEST):
        count = math.ceil((along[i + 1] - along[i]) / _LONGEST)
        extra.append(np.linspace(along[i], along[i + 1], count + 1)[1:-1])
    stations = np.concatenate([along, *extra])
    order = stations.argsort(kind="stable")
    gaps = np.diff(stations[order], prepend=-1.0, append=total + 1.0)
    is_apart = np.minimum(gaps[:-1], gaps[1:]) > min(_SHORTEST / 2, total / 4)
    return np.asarray(stations[order][(order < len(along)) | is_apart])


def _speed_limits(floor: Floor, points: Floats, gaps: Floats) -> Floats:
    """In m/s. A place's limit binds both ends of every step that could come near it."""
    room = -depths(OBSTACLES, points, floor.lattice.raster) - floor.world.robot.radius
    limits = _CREEP * np.maximum(room / TIGHT_MARGIN, 1.0) ** 3
    for name, place in floor.world.places.items():
        if place.max_speed:
            depth = depths(floor.shapes[name], points)
            steps = depth[:-1] + depth[1:] + gaps > -2 * TIGHT_MARGIN
            near = np.append(steps, False) | np.append(False, steps)
            limits[near] = np.minimum(limits[near], 0.95 * place.max_speed)
    return np.asarray(limits)


def _speeds(limits: Floats, gaps: Floats, curvatures: Floats, robot: Robot) -> Floats:
    """The fastest speed at each row, from rest to rest.

    Turn acceleration is curvature * acceleration + d(curvature)/ds * speed²; each gets half.
    """
    bends, share = abs(curvatures) + 1e-9, robot.max_turn_acceleration / 2
    twists = 2 * abs(np.diff(curvatures)) / (gaps[:-1] + gaps[1:]) + 1e-9
    turning = robot.max_turn_rate / np.maximum(bends[:-1], bends[1:])
    squares = np.zeros(len(limits))
    squares[1:-1] = np.minimum(np.minimum(limits[1:-1], turning), robot.max_speed) ** 2
    squares[1:-1] = np.minimum(squares[1:-1], share / twists)
    gains = np.append(0.0, (2 * gaps * np.minimum(robot.max_acceleration, share / bends)).cumsum())
    speeding_up = np.minimum.accumulate(squares - gains) + gains
    slowing_down = np.minimum.accumulate((squares + gains)[::-1])[::-1] - gains
    return np.asarray(np.minimum(speeding_up, slowing_down).clip(0.0, squares) ** 0.5)
