"""Records a drive as scenes, and saves them."""

from pathlib import Path

from viz_node.picture import is_animation, save_picture
from viz_node.scene import describe
from viz_node.shapes import Shape
from viz_node.view import View

_MOST_FRAMES = 120
_FIRST_INTERVAL = 0.4  # seconds of driving between frames


class Film:
    """Keeps the last scene for a PNG; for a GIF, evenly spaced ones, however long the drive."""

    def __init__(self, path: Path) -> None:
        """Raises InputError now, rather than after the drive, if `path` won't do."""
        self._path = path
        self._is_animated = is_animation(path)
        self._scenes: list[list[Shape]] = []
        self._interval = _FIRST_INTERVAL

    def shoot(self, view: View, seconds: float) -> None:
        """Offers the view at this many seconds into the drive."""
        if self._is_animated and seconds >= len(self._scenes) * self._interval:
            self._scenes.append(describe(view))
        if len(self._scenes) >= _MOST_FRAMES:
            self._scenes, self._interval = self._scenes[::2], 2 * self._interval

    def save(self, view: View) -> None:
        """Ends with this view."""
        save_picture(view.world, [*self._scenes, describe(view)], self._path)
