"""Reads world files."""

import math
from pathlib import Path

import numpy as np
import shapely

from wayword_core.errors import InputError
from wayword_core.geometry import Pose
from wayword_core.world.grid import Grid
from wayword_core.world.map_file import load_keepout, load_map
from wayword_core.world.model import Robot, World
from wayword_core.world.schema import WorldFile
from wayword_core.world.taught import TaughtStore
from wayword_core.world.yaml_file import read_yaml

_FLOOR_RESOLUTION = 0.05  # metres a cell, for open floor
_MAX_FLOOR_SIDE = 2000  # cells; a larger floor gets coarser ones


def bundled_world(name: str) -> Path:
    """The file of a world that ships with Wayword: `office` or `fig3`."""
    return Path(__file__).parent / "bundled" / f"{name}.yaml"


DEFAULT_WORLD = bundled_world("office")


class MapMissing(InputError):
    """The world file is sound, but has no map of its own."""


def load_world(path: Path | str = DEFAULT_WORLD, default_map: Grid | None = None) -> World:
    """Raises InputError, naming the file, the key and the cause.

    `default_map` serves a file with neither `map` nor `bounds`. The places and corrections that
    have been taught in this world come with it.
    """
    path = Path(path).expanduser()
    spec = read_yaml(path, WorldFile)
    folder = path.resolve().parent
    floor = _open_floor(spec.bounds) if spec.bounds else default_map
    floor = load_map(folder / spec.map) if spec.map else floor
    if floor is None:
        raise MapMissing(f"{path}: give a map or bounds; only a real robot can use the map topic")
    places = (section.named(name) for name, section in spec.places.items())
    world = World(
        map=floor,
        places={place.proposition: place for place in places},
        start=Pose(*spec.start or (0.0, 0.0)),
        robot=Robot(**spec.robot.model_dump()),
        keepout=load_keepout(folder / spec.keepout) if spec.keepout else None,
        rules=tuple(spec.rules),
    )
    if (
        spec.start
        and floor is not default_map
        and floor.clearance(*spec.start[:2]) < world.robot.radius - 1e-9
    ):
        raise InputError(
            f"{path}: start: a robot of radius {world.robot.radius:g} m there would be in a wall,"
            " in unknown space or off the map"
        )
    return TaughtStore(path).applied_to(world)


def _open_floor(bounds: tuple[float, float, float, float]) -> Grid:
    left, bottom, right, top = shapely.box(*bounds).bounds
    sides = (top - bottom, right - left)
    resolution = min(max(_FLOOR_RESOLUTION, max(sides) / _MAX_FLOOR_SIDE), min(sides))
    shape = [math.floor(side / resolution + 1e-6) for side in sides]
    return Grid(np.zeros(shape, dtype=np.int8), resolution, Pose(left, bottom))
