"""Draws scenes as a PNG, or as a GIF."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import shapely
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray
from PIL import Image

from viz_node.layout import layout_for
from viz_node.shapes import Area, Box, Line, Shape
from wayword_core.errors import InputError
from wayword_core.world import Grid, World
from wayword_core.world.grid import OCCUPIED, UNKNOWN

_INCHES = 12.0  # along the longer side
_FRAME_MS, _LAST_FRAME_MS = 100, 2000


def is_animation(path: Path) -> bool:
    """Raises InputError unless a picture could be saved there."""
    if path.suffix.lower() not in (".png", ".gif"):
        raise InputError(f"{path}: a picture's name must end in .png or .gif")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    return path.suffix.lower() == ".gif"


def save_picture(
    world: World, scenes: Sequence[Sequence[Shape]], path: Path, whole_scene: bool = True
) -> None:
    """Every scene as a frame of a GIF, or the last as a PNG. Raises InputError.

    Without `whole_scene` it leaves no room for a caption, a legend or a tree.
    """
    animated = is_animation(path)
    canvas = _Canvas(world, whole_scene, dpi=75 if animated else 125)
    first, *rest = map(canvas.render, scenes if animated else scenes[-1:])
    durations = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    try:
        if rest:
            first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
        else:
            first.save(path)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


class _Canvas:
    def __init__(self, world: World, whole_scene: bool, dpi: int) -> None:
        layout = layout_for(world.map)
        whole = layout.whole if whole_scene else layout.floor.grown(2.5 * layout.text)
        inches_per_metre = _INCHES / max(whole.width, whole.height)
        size = (whole.width * inches_per_metre, whole.height * inches_per_metre)
        self._points_per_metre = 72 * inches_per_metre
        self._canvas = FigureCanvasAgg(Figure(figsize=size, dpi=dpi))
        self._axes = self._canvas.figure.add_axes((0, 0, 1, 1))
        _paint(
            self._axes,
            world.map,
            layout.floor,
            {OCCUPIED: (45, 48, 55, 255), UNKNOWN: (205, 208, 212, 255)},
        )
        if world.keepout:
            _paint(self._axes, world.keepout, layout.floor, {OCCUPIED: (217, 33, 38, 70)})
        self._axes.set(xlim=(whole.left, whole.right), ylim=(whole.bottom, whole.top))
        self._axes.set_axis_off()
        self._canvas.draw()  # type: ignore[no-untyped-call]
        self._map = self._canvas.copy_from_bbox(self._axes.bbox)  # type: ignore[no-untyped-call]

    def render(self, scene: Sequence[Shape]) -> Image.Image:
        self._canvas.restore_region(self._map)  # type: ignore[no-untyped-call]
        for artist in map(self._artist, scene):
            self._axes.draw_artist(artist)
            artist.remove()
        pixels = np.asarray(self._canvas.buffer_rgba())  # type: ignore[no-untyped-call]
        return Image.fromarray(pixels).convert("RGB")

    def _artist(self, shape: Shape) -> Artist:
        axes, scale = self._axes, self._points_per_metre
        if isinstance(shape, Area):
            outline = shapely.get_coordinates(shape.polygon)
            return axes.add_artist(Polygon(outline, facecolor=shape.colour, linewidth=0))
        if isinstance(shape, Line):
            return axes.plot(*shape.points.T, color=shape.colour, linewidth=shape.width * scale)[0]
        return axes.text(
            shape.x,
            shape.y,
            "".join(character if character.isprintable() else " " for character in shape.text),
            color=shape.colour,
            fontsize=shape.height * scale,
            horizontalalignment="center",
            verticalalignment="center_baseline",
            parse_math=False,  # a name with dollar signs is still just a name
        )


def _paint(axes: Axes, grid: Grid, floor: Box, colours: dict[int, tuple[int, ...]]) -> None:
    pixels: NDArray[np.uint8] = np.zeros((*grid.cells.shape, 4), dtype=np.uint8)
    for value, colour in colours.items():
        pixels[grid.cells == value] = colour
    rows, columns = grid.cells.shape
    placed = Affine2D().scale(grid.resolution).rotate(grid.origin.yaw).translate(*grid.origin[:2])
    extent = (0, columns, 0, rows)
    image = axes.imshow(pixels, origin="lower", extent=extent, transform=placed + axes.transData)
    frame = Polygon(shapely.get_coordinates(shapely.box(*floor)), fill=False, edgecolor="0.6")
    image.set_clip_path(axes.add_patch(frame))
