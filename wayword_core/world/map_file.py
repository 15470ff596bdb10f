"""Reads Nav2 map_server files."""

import math
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pydantic import BaseModel, BeforeValidator, Field, FiniteFloat, model_validator

from wayword_core.errors import InputError
from wayword_core.geometry import Pose
from wayword_core.world.grid import FREE, MAX_CELLS, OCCUPIED, UNKNOWN, Grid
from wayword_core.world.yaml_file import read_yaml

_UNEXPLORED_GREY = 205
_Probability = Annotated[float, Field(ge=0, le=1)]


class _MapFile(BaseModel):
    image: str
    resolution: FiniteFloat = Field(gt=0)
    origin: tuple[FiniteFloat, FiniteFloat, float]
    negate: bool
    occupied_thresh: _Probability
    free_thresh: _Probability
    mode: Annotated[
        Literal["trinary", "scale", "raw"], BeforeValidator(lambda mode: str(mode).lower())
    ] = "trinary"

    @model_validator(mode="after")
    def _thresholds_are_in_order(self) -> "_MapFile":
        if self.free_thresh > self.occupied_thresh:
            raise ValueError("free_thresh is above occupied_thresh")
        return self


def load_map(path: Path) -> Grid:
    """The map as free, occupied and unknown cells. Raises InputError.

    A cell between the two thresholds is unknown in every mode.
    """
    spec = read_yaml(path, _MapFile)
    grey, opaque = _read_image(path.parent / spec.image, path)
    if spec.mode == "raw":
        occupancy, known = grey / 100, grey <= 100
    else:
        occupancy, known = (grey if spec.negate else 255 - grey) / 255, opaque
    free = known & (occupancy <= spec.free_thresh)
    if spec.mode == "trinary" and not spec.negate:
        # Some savers pair this grey with a threshold under which it would read as free.
        free &= np.rint(grey) != _UNEXPLORED_GREY
    cells = np.full(grey.shape, UNKNOWN, dtype=np.int8)
    cells[free] = FREE
    cells[known & (occupancy >= spec.occupied_thresh)] = OCCUPIED
    x, y, yaw = spec.origin
    origin = Pose(x, y, yaw if math.isfinite(yaw) else 0.0)  # old savers wrote -nan
    return Grid(np.ascontiguousarray(cells[::-1]), spec.resolution, origin)


def load_keepout(path: Path) -> Grid:
    """A keep-out mask. As in Nav2, only its occupied cells forbid anything."""
    mask = load_map(path)
    cells = np.where(mask.cells == OCCUPIED, mask.cells, FREE)
    return Grid(cells, mask.resolution, mask.origin, enclosed=False)


def _read_image(path: Path, named_in: Path) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Each pixel's grey, from 0 to 255, and whether it is opaque."""
    try:
        with Image.open(path) as image:
            if image.width * image.height > MAX_CELLS:
                raise ValueError(f"it has more than {MAX_CELLS:,} cells")
            if image.mode.startswith("I"):  # 16 bits, which `convert` would clip
                grey = np.asarray(image) / 257
                return grey, np.ones(grey.shape, dtype=np.bool_)
            red, green, blue, alpha = map(np.asarray, image.convert("RGBA").split())
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{named_in}: image: can't read {path}: {cause}") from error
    return (red.astype(np.uint16) + green + blue) / 3, alpha == 255
