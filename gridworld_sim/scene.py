"""What RViz shows, as plain shapes. The grid is ten metres wide, whatever its size."""

import textwrap
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from gridworld_sim.layout import Cell, Layout
from gridworld_sim.referee import Episode
from gridworld_sim.render import AGENT_COLOUR, FLOOR_COLOUR, OBJECT_COLOURS, Colour

Point = tuple[float, float, float]

_SIDE = 10.0  # metres; the camera in config/gridworld.rviz is fitted to it
_TEXT_HEIGHT = 0.4  # metres
_TILE = ((-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1))  # two anticlockwise triangles
_TRAIL_COLOUR = (245, 159, 0)


@dataclass(frozen=True)
class Shape:
    """`scale` is a ball's diameter, a segment's width or a text's height, in metres."""

    name: str
    kind: Literal["triangles", "balls", "segments", "text"]
    points: list[Point]
    scale: float
    colour: Colour
    text: str = ""


def scene(layout: Layout, episode: Episode | None = None) -> list[Shape]:
    pitch = _SIDE / layout.size

    def at(cells: list[Cell], height: float) -> list[Point]:
        return [((x + 0.5) * pitch, (y + 0.5) * pitch, height) for x, y in cells]

    def tiles(name: str, cells: list[Cell], height: float, colour: Colour) -> Shape:
        half = 0.47 * pitch
        centres = at(cells, height)
        corners = [(x + dx * half, y + dy * half, z) for x, y, z in centres for dx, dy in _TILE]
        return Shape(name, "triangles", corners, 1.0, colour)

    floor = [layout.cell(number) for number in range(layout.size**2)]
    shapes = [tiles("floor", floor, 0.0, FLOOR_COLOUR)]
    for cell, colour in zip(layout.objects, OBJECT_COLOURS, strict=True):
        shapes.append(tiles("objects", [cell], 0.1, colour))
    shapes.append(Shape("agent", "balls", at([layout.agent], 0.3), 0.6 * pitch, AGENT_COLOUR))
    if episode is None:
        return [*shapes, _caption("Waiting for a command", -0.8)]
    if ends := [cell for step in pairwise(episode.trail) if len(set(step)) == 2 for cell in step]:
        shapes.append(Shape("trail", "segments", at(ends, 0.2), 0.12 * pitch, _TRAIL_COLOUR))
    state = f"Step {episode.step}, return {episode.total_reward:g}. Next: {episode.remaining}"
    told = _caption(episode.instruction.text, _SIDE + 0.8)
    return [*shapes, told, _caption(episode.ending or state, -0.8)]


def _caption(text: str, y: float) -> Shape:
    wrapped = textwrap.fill(text, 70, max_lines=3, placeholder=" ...")
    return Shape("captions", "text", [(_SIDE / 2, y, 0.0)], _TEXT_HEIGHT, AGENT_COLOUR, wrapped)
