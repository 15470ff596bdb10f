"""Where the map, the caption, the legend and the syntax tree stand."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from viz_node.shapes import Box
from wayword_core.world import Grid


@dataclass(frozen=True)
class Layout:
    """`text` is the height of ordinary text, in metres; it grows with the map."""

    text: float
    floor: Box
    caption: Box
    legend: Box
    tree: Box
    whole: Box


@lru_cache(maxsize=4)
def layout_for(grid: Grid) -> Layout:
    floor = _explored(grid)
    text = max(floor.width, 1.4 * floor.height) / 48
    tree = Box(floor.right + text, floor.bottom, floor.right + 19 * text, floor.top)
    caption = Box(floor.left, floor.top + 0.5 * text, tree.right, floor.top + 6 * text)
    legend = Box(floor.left, floor.bottom - 3 * text, tree.right, floor.bottom - 0.5 * text)
    whole = Box(floor.left - text, legend.bottom, tree.right + text, caption.top)
    return Layout(text, floor, caption, legend, tree, whole)


def _explored(grid: Grid) -> Box:
    """Maps are often mostly unknown margin."""
    known = grid.cells >= 0 if (grid.cells >= 0).any() else grid.blocked
    columns, rows = (np.flatnonzero(known.any(axis=axis))[[0, -1]] + (0, 1) for axis in (0, 1))
    corners = grid.to_world([(column, row) for column in columns for row in rows])
    return Box(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())
