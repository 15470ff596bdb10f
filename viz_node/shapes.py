"""The primitives that a scene is made of. All lengths are metres in the map frame."""

from dataclasses import dataclass
from typing import NamedTuple

import shapely

from wayword_core.geometry import Floats

CHARACTER_WIDTH = 0.56  # of a text's height, on average


class Colour(NamedTuple):
    """From 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    def faded(self, alpha: float) -> "Colour":
        return self._replace(alpha=alpha)


INK = Colour(0.12, 0.13, 0.16)
GREY = Colour(0.55, 0.58, 0.62)


@dataclass(frozen=True, eq=False)
class Area:
    group: str
    polygon: shapely.Geometry
    colour: Colour


@dataclass(frozen=True, eq=False)
class Line:
    group: str
    points: Floats
    colour: Colour
    width: float


@dataclass(frozen=True)
class Label:
    """Text centred on a point."""

    group: str
    text: str
    x: float
    y: float
    height: float
    colour: Colour = INK


Shape = Area | Line | Label


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.bottom - margin, self.right + margin, self.top + margin)
