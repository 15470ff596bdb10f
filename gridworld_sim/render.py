"""The grid as text and as pixels."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from gridworld_sim.layout import COLOURS, Cell, Layout

Colour = tuple[int, int, int]

OBJECT_COLOURS = ((214, 48, 49), (9, 105, 218), (26, 152, 80))  # in the order of COLOURS
AGENT_COLOUR = (40, 40, 40)
FLOOR_COLOUR = (236, 236, 236)
_CELL = 32  # pixels


def as_text(layout: Layout, agent: Cell) -> str:
    """Initials, with y upwards. The agent hides an object that it stands on."""
    marks = {cell: name[0].upper() for cell, name in zip(layout.objects, COLOURS, strict=True)}
    marks[agent] = "A"
    span = range(layout.size)
    return "".join(" ".join(marks.get((x, y), ".") for x in span) + "\n" for y in reversed(span))


def as_pixels(layout: Layout, agent: Cell) -> NDArray[np.uint8]:
    """[row, column, RGB]: objects are squares, and the agent is a disc."""
    image = Image.new("RGB", (layout.size * _CELL,) * 2, "white")
    draw = ImageDraw.Draw(image)

    def box(cell: Cell, margin: int) -> tuple[int, int, int, int]:
        left, top = cell[0] * _CELL, (layout.size - 1 - cell[1]) * _CELL
        return left + margin, top + margin, left + _CELL - 1 - margin, top + _CELL - 1 - margin

    colours = dict(zip(layout.objects, OBJECT_COLOURS, strict=True))
    for cell in map(layout.cell, range(layout.size**2)):
        draw.rectangle(box(cell, 1), colours.get(cell, FLOOR_COLOUR))
    draw.ellipse(box(agent, 6), AGENT_COLOUR)
    return np.array(image)
