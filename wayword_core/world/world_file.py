"""Reads world files."""

import math
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import shapely
from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from wayword_core.errors import InputError
from wayword_core.formula import HERE
from wayword_core.geometry import Pose
from wayword_core.world.grid import Grid
from wayword_core.world.map_file import load_keepout, load_map
from wayword_core.world.model import Place, Robot, World, disc, proposition_of
from wayword_core.world.yaml_file import read_yaml

_FLOOR_RESOLUTION = 0.05  # metres a cell, for open floor
_MAX_FLOOR_SIDE = 2000  # cells; a larger floor gets coarser ones

_Number = Annotated[float, Field(allow_inf_nan=False, gt=-1e8, lt=1e8)]
_Positive = Annotated[_Number, Field(gt=0)]
_Pose = tuple[_Number, _Number, _Number]
_Box = tuple[_Number, _Number, _Number, _Number]


def bundled_world(name: str) -> Path:
    """The file of a world that ships with Wayword: `office` or `fig3`."""
    return Path(__file__).parent / "bundled" / f"{name}.yaml"


DEFAULT_WORLD = bundled_world("office")


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _blank_means_default(cls, data: Any) -> Any:  # noqa: ANN401
        if not isinstance(data, dict):
            return data
        return {k: v for k, v in data.items() if v is not None or k not in cls.model_fields}

    @field_validator("aliases", "rules", mode="before", check_fields=False)
    @classmethod
    def _one_is_a_list_of_one(cls, value: Any) -> Any:  # noqa: ANN401
        return [value] if isinstance(value, str) else value


class _RobotSection(_Section):
    radius: _Positive = Robot.radius
    max_speed: _Positive = Robot.max_speed
    max_turn_rate: _Positive = Robot.max_turn_rate
    max_acceleration: _Positive = Robot.max_acceleration
    max_turn_acceleration: _Positive = Robot.max_turn_acceleration


class _PlaceSection(_Section):
    box: _Box | None = None
    circle: tuple[_Number, _Number, _Positive] | None = None
    polygon: Annotated[list[tuple[_Number, _Number]], Field(min_length=3)] | None = None
    aliases: list[str] = []
    pose: _Pose | None = None
    max_speed: _Positive | None = None
    sigma: Annotated[_Number, Field(ge=0)] = 0.0

    @model_validator(mode="after")
    def _is_one_sound_shape(self) -> "_PlaceSection":
        if [self.box, self.circle, self.polygon].count(None) != 2:
            raise ValueError("give exactly one of box, circle and polygon")
        area = self.area()
        if area.convex_hull.area == 0:
            raise ValueError("the shape has no area")
        if not area.is_valid:
            raise ValueError("the polygon crosses or touches itself")
        if self.pose and not shapely.intersects_xy(area, *self.pose[:2]):
            raise ValueError("its pose lies outside it")
        return self

    def area(self) -> shapely.Polygon:
        if self.circle:
            return disc(*self.circle)
        outline = shapely.box(*self.box) if self.box else shapely.Polygon(self.polygon)
        return shapely.remove_repeated_points(shapely.normalize(outline))

    def named(self, name: str) -> Place:
        pose = Pose(*self.pose) if self.pose else None
        return Place(name, self.area(), tuple(self.aliases), pose, self.max_speed, self.sigma)


class _WorldFile(_Section):
    map: str | None = None
    bounds: _Box | None = None
    keepout: str | None = None
    start: _Pose | None = None
    robot: _RobotSection = _RobotSection()
    places: dict[str, _PlaceSection] = {}
    rules: list[str] = []

    @model_validator(mode="after")
    def _has_one_floor(self) -> "_WorldFile":
        if self.map and self.bounds:
            raise ValueError("give map or bounds, not both")
        if self.bounds and shapely.box(*self.bounds).area == 0:
            raise ValueError("bounds: they enclose no area")
        return self

    @field_validator("places")
    @classmethod
    def _names_are_distinct(cls, places: dict[str, _PlaceSection]) -> dict[str, _PlaceSection]:
        owners: dict[str, str] = {}
        for name, section in places.items():
            for called in (name, *section.aliases):
                proposition = proposition_of(called)
                if not proposition:
                    raise ValueError(f"{called!r} has no letter or digit")
                if proposition == HERE:
                    raise ValueError(f"{called!r} is kept for where the robot stands")
                if owners.setdefault(proposition, name) != name:
                    raise ValueError(f"{called!r} names both {owners[proposition]!r} and {name!r}")
        return places


class MapMissing(InputError):
    """The world file is sound, but has no map of its own."""


def load_world(path: Path | str = DEFAULT_WORLD, default_map: Grid | None = None) -> World:
    """Raises InputError, naming the file, the key and the cause.

    `default_map` serves a file with neither `map` nor `bounds`.
    """
    path = Path(path).expanduser()
    spec = read_yaml(path, _WorldFile)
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
    return world


def _open_floor(bounds: tuple[float, float, float, float]) -> Grid:
    left, bottom, right, top = shapely.box(*bounds).bounds
    sides = (top - bottom, right - left)
    resolution = min(max(_FLOOR_RESOLUTION, max(sides) / _MAX_FLOOR_SIDE), min(sides))
    shape = [math.floor(side / resolution + 1e-6) for side in sides]
    return Grid(np.zeros(shape, dtype=np.int8), resolution, Pose(left, bottom))
