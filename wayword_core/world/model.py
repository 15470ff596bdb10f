"""Places, the robot, and the world that holds them."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import shapely
from numpy.typing import ArrayLike

from wayword_core.formula import HERE, touched_place
from wayword_core.geometry import Pose, Velocity, clamp
from wayword_core.world.grid import Grid

_APOSTROPHES = "'`\u00b4\u2018\u2019\u02bc"
_ACCENTS = range(0x300, 0x370)  # other scripts' marks are parts of their letters
_DROPPED = dict.fromkeys([*map(ord, _APOSTROPHES), *_ACCENTS])
_ARC_STEPS = 32  # per quarter turn
_ARC_ALLOWANCE = 0.001  # metres; covers the chords that stand in for arcs
_HERE_MARGIN = 0.1  # metres beyond the body


def proposition_of(name: str) -> str:
    """A place's name as formulas spell it: `Dr. Li's Café` is `dr_lis_cafe`."""
    plain = unicodedata.normalize("NFKD", name.translate(_DROPPED)).translate(_DROPPED).lower()
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain)
    return unicodedata.normalize("NFC", "_".join(spaced.split()))


def disc(x: float, y: float, radius: float) -> shapely.Polygon:
    return shapely.Point(x, y).buffer(radius, quad_segs=_ARC_STEPS)


@dataclass(frozen=True)
class Robot:
    """A round differential-drive robot, in metres, radians and seconds."""

    radius: float = 0.2
    max_speed: float = 0.5
    max_turn_rate: float = 1.5
    max_acceleration: float = 1.0
    max_turn_acceleration: float = 3.0

    def accelerated(self, current: Velocity, wanted: Velocity, seconds: float) -> Velocity:
        """The velocity nearest to `wanted` that the base can reach in this time."""
        speed = clamp(wanted.speed, self.max_speed) - current.speed
        turn_rate = clamp(wanted.turn_rate, self.max_turn_rate) - current.turn_rate
        return Velocity(
            current.speed + clamp(speed, self.max_acceleration * seconds),
            current.turn_rate + clamp(turn_rate, self.max_turn_acceleration * seconds),
        )


@dataclass(frozen=True, eq=False)
class Place:
    """A named area, its border included.

    `pose` is where a visit should end, `max_speed` (m/s) applies inside, and `sigma` (m) is the
    standard deviation of the area's position.
    """

    name: str
    area: shapely.Polygon
    aliases: tuple[str, ...] = ()
    pose: Pose | None = None
    max_speed: float | None = None
    sigma: float = 0.0
    taught: bool = False  # at run time, rather than in the world file
    _grown: dict[float, shapely.Polygon] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        shapely.prepare(self.area)

    @cached_property
    def proposition(self) -> str:
        return proposition_of(self.name)

    def grown(self, radius: float) -> shapely.Polygon:
        """Every point at which a disc of `radius` metres would overlap the place."""
        if radius not in self._grown:
            steps = _ARC_STEPS // 2
            reach = radius / math.cos(math.pi / (4 * steps)) + _ARC_ALLOWANCE
            self._grown[radius] = self.area.buffer(reach, quad_segs=steps)
            shapely.prepare(self._grown[radius])
        return self._grown[radius]


class Correction(NamedTuple):
    """A wording that a user has taught, with its formula's text and an Intent's value."""

    text: str
    formula: str
    intent: str


@dataclass(frozen=True, eq=False)
class World:
    """`places` is keyed by proposition. `start` is the simulated robot's; `rules` are English."""

    map: Grid
    places: Mapping[str, Place]
    start: Pose
    robot: Robot = field(default_factory=Robot)
    keepout: Grid | None = None
    rules: tuple[str, ...] = ()
    corrections: tuple[Correction, ...] = ()

    @cached_property
    def names(self) -> dict[str, str]:
        """Each proposition's name, as its author wrote it."""
        return {proposition: place.name for proposition, place in self.places.items()}

    def place_called(self, name: str) -> Place | None:
        """By its exact name or an alias, give or take case, accents and punctuation."""
        wanted = proposition_of(name)
        called = (p for p in self.places.values() if wanted in map(proposition_of, p.aliases))
        return self.places.get(wanted) or next(called, None)

    def with_here(self, pose: Pose) -> World:
        """The same world, in which `here` is the spot round `pose`."""
        area = disc(pose.x, pose.y, self.robot.radius + _HERE_MARGIN)
        return replace(self, places={**self.places, HERE: Place(HERE, area, pose=pose)})

    def with_obstacles(self, points: ArrayLike) -> World:
        """The same world, with the map's cells under (N, 2) points occupied."""
        return replace(self, map=self.map.with_obstacles(points))

    def region(self, proposition: str) -> shapely.Polygon:
        """Where the robot's centre is while a proposition, plain or `touching`, holds."""
        name = touched_place(proposition)
        place = self.places[name]
        return place.area if name == proposition else place.grown(self.robot.radius)

    def labels_at(self, x: float, y: float, propositions: Iterable[str]) -> frozenset[str]:
        """Those of the propositions that hold with the robot's centre at a point."""
        return frozenset(p for p in propositions if shapely.intersects_xy(self.region(p), x, y))
