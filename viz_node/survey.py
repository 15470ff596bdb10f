"""A world with a metre grid over it, for reading off coordinates."""

import math

import numpy as np

from viz_node.layout import layout_for
from viz_node.roles import Role
from viz_node.scene import foreground, named_places
from viz_node.shapes import Colour, Label, Line, Shape
from viz_node.view import View
from wayword_core.world import World

_GRID = Colour(0.85, 0.3, 0.2)
_MOST_NUMBERS = 22  # along the longer side


def survey(world: World) -> list[Shape]:
    """A line each metre, where that can be seen, with heavier numbered ones; and the robot."""
    layout = layout_for(world.map)
    floor, text = layout.floor, layout.text
    longest = max(floor.width, floor.height)
    numbered = next(
        step
        for power in range(9)
        for base in (1, 2, 5)
        if longest / (step := base * 10**power) <= _MOST_NUMBERS
    )
    spacing = 1 if longest < 150 else numbered
    shapes: list[Shape] = []
    for axis, (low, high) in enumerate([(floor.left, floor.right), (floor.bottom, floor.top)]):
        for metres in range(math.ceil(low / spacing) * spacing, math.floor(high) + 1, spacing):
            ends = np.array([(floor.left, floor.bottom), (floor.right, floor.top)])
            ends[:, axis] = metres
            shapes.append(
                Line("grid", ends, _GRID.faded(0.2 if metres % numbered else 0.55), text / 30)
            )
            if metres % numbered == 0:
                x, y = ends[0] - ((0, text), (1.3 * text, 0))[axis]
                shapes.append(Label("grid", str(metres), x, y, 0.7 * text))
    view = View(world)
    view.show_pose(world.start)
    return [
        *shapes,
        *named_places(world, dict.fromkeys(world.places, Role.LATER), layout),
        *foreground(view),
    ]
