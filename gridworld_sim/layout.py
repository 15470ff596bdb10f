"""Where everything stands, and the planes that show it to an agent."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from wayword_core.errors import InputError

Cell = tuple[int, int]  # x to the right, y upwards
Planes = NDArray[np.float32]  # [..., plane, x, y]: one for each colour, then the agent
Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

COLOURS = ("red", "blue", "green")
PLANES = len(COLOURS) + 1
STACKED_FRAMES = 4  # how many of the latest frames an agent is given
SIZES = range(3, 65)


def check_size(size: object) -> None:
    if not isinstance(size, Integral) or size not in SIZES:
        raise InputError(f"a grid's side is {SIZES[0]} to {SIZES[-1]} cells, not {size}")


@dataclass(frozen=True)
class Layout:
    """A square grid. `objects` are in the order of COLOURS. Raises InputError."""

    size: int
    objects: tuple[Cell, ...]
    agent: Cell

    def __post_init__(self) -> None:
        check_size(self.size)
        if not len(self.objects) == len(set(self.objects)) == len(COLOURS):
            raise InputError(f"a layout needs {len(COLOURS)} objects, each on its own cell")
        for x, y in (*self.objects, self.agent):
            if not (0 <= x < self.size and 0 <= y < self.size):
                raise InputError(f"({x}, {y}) is off a grid of {self.size} x {self.size}")

    @classmethod
    def seen_in(cls, planes: Planes) -> "Layout":
        """The inverse of `planes`."""
        marked = np.argwhere(planes).tolist()
        size = planes.shape[-1]
        if planes.shape != (PLANES, size, size) or [at[0] for at in marked] != list(range(PLANES)):
            raise InputError(f"a grid has {PLANES} square planes, each with one cell marked")
        *objects, agent = ((x, y) for _, x, y in marked)
        return cls(size, tuple(objects), agent)

    def number(self, cell: Cell) -> int:
        """The cell's index in a flattened plane."""
        return cell[0] * self.size + cell[1]

    def cell(self, number: int) -> Cell:
        return divmod(number, self.size)

    def planes(self, agent: Cell | None = None) -> Planes:
        """One frame, with the agent where it stands in the layout, or else at `agent`."""
        planes = np.zeros((PLANES, self.size, self.size), np.float32)
        for plane, (x, y) in enumerate((*self.objects, agent or self.agent)):
            planes[plane, x, y] = 1.0
        return planes

    def all_frames(self) -> Planes:
        """Every frame that can be seen, by the number of the agent's cell."""
        return np.stack([self.planes(self.cell(number)) for number in range(self.size**2)])


PAPER_LAYOUT = Layout(size=10, objects=((4, 5), (9, 5), (7, 9)), agent=(0, 5))
