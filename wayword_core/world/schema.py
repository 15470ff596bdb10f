"""What a world file may hold."""

from typing import Annotated, Any

import shapely
from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from wayword_core.formula import HERE
from wayword_core.geometry import Pose
from wayword_core.world.model import Place, Robot, disc, proposition_of

_Number = Annotated[float, Field(allow_inf_nan=False, gt=-1e8, lt=1e8)]
_Positive = Annotated[_Number, Field(gt=0)]
_Pose = tuple[_Number, _Number, _Number]
_Box = tuple[_Number, _Number, _Number, _Number]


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


class PlaceSection(_Section):
    box: _Box | None = None
    circle: tuple[_Number, _Number, _Positive] | None = None
    polygon: Annotated[list[tuple[_Number, _Number]], Field(min_length=3)] | None = None
    aliases: list[str] = []
    pose: _Pose | None = None
    max_speed: _Positive | None = None
    sigma: Annotated[_Number, Field(ge=0)] = 0.0

    @model_validator(mode="after")
    def _is_one_sound_shape(self) -> "PlaceSection":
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


class WorldFile(_Section):
    map: str | None = None
    bounds: _Box | None = None
    keepout: str | None = None
    start: _Pose | None = None
    robot: _RobotSection = _RobotSection()
    places: dict[str, PlaceSection] = {}
    rules: list[str] = []

    @model_validator(mode="after")
    def _has_one_floor(self) -> "WorldFile":
        if self.map and self.bounds:
            raise ValueError("give map or bounds, not both")
        if self.bounds and shapely.box(*self.bounds).area == 0:
            raise ValueError("bounds: they enclose no area")
        return self

    @field_validator("places")
    @classmethod
    def _names_are_distinct(cls, places: dict[str, PlaceSection]) -> dict[str, PlaceSection]:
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
