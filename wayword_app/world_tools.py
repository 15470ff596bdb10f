"""Making, checking and exporting world files."""

import os
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import shapely
import yaml
from scipy import ndimage

from viz_node.picture import is_animation, save_picture
from viz_node.survey import survey
from wayword_app.api import Wayword
from wayword_core.errors import InputError
from wayword_core.formula import eventually, place, the
from wayword_core.geometry import Pose
from wayword_core.world import Grid, Place, Robot, World, load_map, load_world
from wayword_core.world.schema import WorldFile
from wayword_core.world.taught import TaughtStore
from wayword_core.world.yaml_file import read_yaml

_STARTER = """\
# Read coordinates, in metres, off the picture; or name places while Wayword runs.
places:
#  kitchen: {box: [xmin, ymin, xmax, ymax], aliases: [canteen]}
#  charger: {circle: [x, y, radius], pose: [x, y, yaw]}
#  hall: {polygon: [[x, y], [x, y], [x, y]]}
"""


def new_world(map_file: Path, out: Path, picture: Path) -> None:
    """Writes a world file with no places yet, and a picture of its map. Raises InputError."""
    is_animation(picture)
    if picture.exists():  # it may well be the map's own image
        raise InputError(f"{picture}: File exists; choose another --out")
    grid, robot = load_map(map_file), Robot()
    start = _roomiest_spot(grid, robot.radius, map_file)
    head = _dumped({"map": _relative(map_file, out), "start": list(start), "robot": asdict(robot)})
    _write_new(out, head + _STARTER)
    draw_world(load_world(out), picture)


def draw_world(world: World, picture: Path) -> None:
    save_picture(world, [survey(world)], picture, whole_scene=False)


def problems_of(robot: Wayword) -> Iterator[str]:
    """Each place that is off the map, unreachable from the start, or not recognised by its name."""
    world = robot.world
    rows, columns = world.map.cells.shape
    extent = shapely.Polygon(world.map.to_world([(0, 0), (columns, 0), (columns, rows), (0, rows)]))
    robot.plan("true", formula=True)  # raises if a rule isn't understood
    for spot in world.places.values():
        if not spot.area.intersects(extent):
            yield f"{spot.name}: it is off the map"
        elif reason := robot.why_unreachable(spot.proposition):
            yield f"{spot.name}: it is unreachable: {reason}"
        yield from _naming_problems(robot, spot)


def export_world(world_file: Path, out: Path) -> int:
    """Writes the world with its taught places in it, and returns how many those were."""
    spec = read_yaml(world_file, WorldFile)
    stand_in = Grid(np.zeros((1, 1), np.int8), 1.0, Pose(0, 0))  # for a map that comes by topic
    live = load_world(world_file, stand_in).places.values()
    taught = TaughtStore(world_file).load().places
    added = {spot.name: taught[spot.name] for spot in live if spot.taught}
    folder = world_file.resolve().parent
    files = {
        key: _relative(folder / name, out)
        for key in ("map", "keepout")
        if (name := getattr(spec, key))
    }
    merged = spec.model_copy(update={"places": spec.places | added, **files})
    _write_new(out, _dumped(merged.model_dump(mode="json", exclude_defaults=True)))
    return len(added)


def _naming_problems(robot: Wayword, spot: Place) -> Iterator[str]:
    for name in (spot.name, *spot.aliases):
        heard = robot.translate(f"go to {the(name)}")
        if heard.formula != str(eventually(place(spot.proposition))):
            outcome = heard.reason or f"it is taken to mean '{heard.readback}'"
            yield f"{spot.name}: 'go to {the(name)}' is ambiguous: {outcome}"


def _roomiest_spot(grid: Grid, radius: float, map_file: Path) -> Pose:
    """The point furthest from any wall, in the largest region that the robot can roam."""
    clearance = np.asarray(ndimage.distance_transform_edt(np.pad(~grid.blocked, 1)))[1:-1, 1:-1]
    regions, count = ndimage.label((clearance - 1) * grid.resolution > radius)
    if not count:
        raise InputError(f"{map_file}: the map has no free space that a robot would fit")
    largest = regions == 1 + np.bincount(regions.ravel())[1:].argmax()
    row, column = np.unravel_index((clearance * largest).argmax(), clearance.shape)
    x, y = grid.to_world((column + 0.5, row + 0.5)).round(2).tolist()
    return Pose(x, y)


def _relative(target: Path, world_file: Path) -> str:
    return os.path.relpath(target.resolve(), world_file.resolve().parent)


def _dumped(content: dict[str, Any]) -> str:
    return yaml.safe_dump(
        content, sort_keys=False, default_flow_style=None, allow_unicode=True, width=100
    )


def _write_new(path: Path, text: str) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; choose another --out") from error
