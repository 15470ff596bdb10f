"""Array types. Kernels are compiled for exactly these, so that each is compiled once."""

import numpy as np
from numpy.typing import NDArray

from wayword_core.geometry import Floats

Ints = NDArray[np.int32]
Flags = NDArray[np.bool_]
Singles = NDArray[np.float32]

__all__ = ["Flags", "Floats", "Ints", "Singles"]
