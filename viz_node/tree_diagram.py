"""A formula's syntax tree, as lines and labels."""

from collections.abc import Iterator

import numpy as np

from viz_node.shapes import CHARACTER_WIDTH, GREY, INK, Box, Colour, Label, Line, Shape
from wayword_core.formula import Formula, Op

_GROUP = "syntax tree"
_LEVEL = 2.6  # text heights between a node and its children
_SMALLEST = 0.3  # of ordinary text; a tree that needs less is left out


def tree_diagram(formula: Formula, box: Box, text: float, inks: dict[str, Colour]) -> list[Shape]:
    """The tree, shrunk to fit the box, with each place's name in its ink."""
    widest = _breadth(formula) * CHARACTER_WIDTH
    height = min(text, box.width / widest, box.height / (_LEVEL * formula.depth))
    if height < _SMALLEST * text:
        return [Label(_GROUP, "(the tree is too large to draw)", *box.centre, text, GREY)]

    def draw(node: Formula, x: float, y: float) -> Iterator[Shape]:
        ink = inks.get(node.name, INK)
        yield Label(_GROUP, node.name if node.op is Op.PLACE else node.symbol, x, y, height, ink)
        widths = [_breadth(arg) * CHARACTER_WIDTH * height for arg in node.args]
        left, below = x - sum(widths) / 2, y - _LEVEL * height
        for arg, width in zip(node.args, widths, strict=True):
            ends = np.array([(x, y - 0.7 * height), (left + width / 2, below + 0.7 * height)])
            yield Line(_GROUP, ends, GREY, 0.07 * height)
            yield from draw(arg, left + width / 2, below)
            left += width

    span = _LEVEL * height * (formula.depth - 1)
    return list(draw(formula, box.centre[0], box.centre[1] + span / 2))


def _breadth(node: Formula) -> int:
    """In characters."""
    return max(len(node.name or node.symbol) + 2, sum(map(_breadth, node.args)))
