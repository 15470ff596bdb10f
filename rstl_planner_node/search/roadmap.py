"""A labelled grid, and a much smaller graph that has exactly the same routes.

The grid is cut into square blocks. Each connected patch of like cells in a block is one node, and
patches that touch are joined. So no door is lost, however narrow, and no label is skipped.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from rstl_planner_node.arrays import Floats, Ints
from rstl_planner_node.compiled import inline, kernel

BLOCKED = -1
_STEPS = np.array([(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)], np.int32)


@dataclass(frozen=True, eq=False)
class LabelledGrid:
    """`kinds[row, column]` is BLOCKED, or the index in `labels` of what holds in that cell."""

    kinds: Ints
    labels: Sequence[frozenset[str]]
    neighbourhood: Literal[4, 8] = 8


class Graph(NamedTuple):
    """Node n's edges are those from `offsets[n]` to `offsets[n + 1]`. Lengths are in cells."""

    offsets: Ints
    targets: Ints
    lengths: Floats


class Roadmap:
    """`cells[node]` is the (row, column) that stands for a node, and `node_at` the reverse."""

    def __init__(self, grid: LabelledGrid, block: int = 1) -> None:
        self.grid, self.block = grid, block
        self._steps = _STEPS[: grid.neighbourhood]
        kinds = np.ascontiguousarray(grid.kinds, dtype=np.int32)
        self.node_at = np.full(kinds.shape, BLOCKED, np.int32)
        centres, rims, rim_ends = _patches(kinds, block, self._steps, self.node_at)
        self.cells: Ints = np.column_stack(np.divmod(centres, kinds.shape[1]))
        self.kinds: Ints = kinds[self.cells[:, 0], self.cells[:, 1]]
        offsets, targets = _links(self.node_at, rims, rim_ends, self._steps)
        spans = self.cells[targets] - np.repeat(self.cells, np.diff(offsets), axis=0)
        self.graph = Graph(offsets, targets, np.hypot(spans[:, 0], spans[:, 1]))

    def trace(self, nodes: Ints, first: Ints, last: Ints) -> tuple[Ints, Ints]:
        """Adjacent cells from `first`, through the nodes, to `last`; and where each node begins."""
        stations = np.vstack([first, self.cells[nodes[1:-1]], last]).astype(np.int32)
        cells = _trace(self.node_at, stations, self.block, self._steps)
        passed = self.node_at[cells[:, 0], cells[:, 1]]
        return cells, np.flatnonzero(np.diff(passed, prepend=BLOCKED)).astype(np.int32)


@kernel
def _patches(kinds: Ints, block: int, steps: Ints, node_at: Ints) -> tuple[Ints, Ints, Ints]:
    """Number the patches in `node_at`. Returns their central cells and their rims, flattened."""
    height, width = kinds.shape
    centres, rims = np.empty(kinds.size, np.int32), np.empty(kinds.size, np.int32)
    rim_ends, patch = np.zeros(kinds.size + 1, np.int32), np.empty((block * block, 2), np.int32)
    count = 0
    for seed_row in range(height):
        for seed_column in range(width):
            kind = kinds[seed_row, seed_column]
            if kind == BLOCKED or node_at[seed_row, seed_column] != BLOCKED:
                continue
            top, left = seed_row // block * block, seed_column // block * block
            bottom, right = min(top + block, height), min(left + block, width)
            patch[0, 0], patch[0, 1], node_at[seed_row, seed_column] = seed_row, seed_column, count
            done, size, rim_end = 0, 1, rim_ends[count]
            while done < size:
                on_rim = False
                for step in range(len(steps)):
                    row, column = patch[done, 0] + steps[step, 0], patch[done, 1] + steps[step, 1]
                    inside = top <= row < bottom and left <= column < right
                    if not inside or kinds[row, column] != kind:
                        on_rim = True
                    elif node_at[row, column] == BLOCKED:
                        patch[size, 0], patch[size, 1], node_at[row, column] = row, column, count
                        size += 1
                if on_rim:
                    rims[rim_end] = patch[done, 0] * width + patch[done, 1]
                    rim_end += 1
                done += 1
            centre = _central(patch, size)
            centres[count], rim_ends[count + 1] = (
                patch[centre, 0] * width + patch[centre, 1],
                rim_end,
            )
            count += 1
    return centres[:count], rims, rim_ends[: count + 1]


@inline
def _central(patch: Ints, size: int) -> int:
    row = column = 0.0
    for i in range(size):
        row, column = row + patch[i, 0] / size, column + patch[i, 1] / size
    least, centre = math.inf, 0
    for i in range(size):
        # The nudge breaks ties alike in every block, which keeps open floor's nodes in line.
        distance = (patch[i, 0] - row - 1e-3) ** 2 + (patch[i, 1] - column - 2e-3) ** 2
        if distance < least:
            least, centre = distance, i
    return centre


@kernel
def _links(node_at: Ints, rims: Ints, rim_ends: Ints, steps: Ints) -> tuple[Ints, Ints]:
    height, width = node_at.shape
    count, size = len(rim_ends) - 1, 0
    offsets, linked_to = np.zeros(count + 1, np.int32), np.zeros(count, np.int32)
    targets = np.empty(rim_ends[count] * len(steps), np.int32)  # untouched pages cost nothing
    for node in range(count):
        linked_to[node] = node + 1
        for rim in range(rim_ends[node], rim_ends[node + 1]):
            rim_row, rim_column = divmod(rims[rim], width)
            for step in range(len(steps)):
                row, column = rim_row + steps[step, 0], rim_column + steps[step, 1]
                if 0 <= row < height and 0 <= column < width:
                    other = node_at[row, column]
                    if other != BLOCKED and linked_to[other] != node + 1:
                        linked_to[other], targets[size] = node + 1, other
                        size += 1
        offsets[node + 1] = size
    return offsets, targets[:size].copy()


@kernel
def _trace(node_at: Ints, stations: Ints, block: int, steps: Ints) -> Ints:
    """Join each station to the next within their two patches: straight, or breadth first."""
    height, width = node_at.shape
    side, size = 4 * block + 1, 1
    cells = np.empty((2 * block * block * len(stations), 2), np.int32)
    queue = np.empty((2 * block * block, 3), np.int32)  # row, column, the entry that led here
    seen_in = np.zeros((side, side), np.int32)
    cells[0, 0], cells[0, 1] = stations[0, 0], stations[0, 1]
    for leg in range(1, len(stations)):
        end = _straight(node_at, stations, leg, cells, size)
        if end >= 0 and len(steps) == 8:
            size = end
            continue
        from_row, from_column = stations[leg - 1, 0], stations[leg - 1, 1]
        top, left, origin = (
            from_row - 2 * block,
            from_column - 2 * block,
            node_at[from_row, from_column],
        )
        queue[0, 0], queue[0, 1] = stations[leg, 0], stations[leg, 1]
        seen_in[queue[0, 0] - top, queue[0, 1] - left] = leg
        done, queued = 0, 1
        while queue[done, 0] != from_row or queue[done, 1] != from_column:
            own = node_at[queue[done, 0], queue[done, 1]]
            for step in range(len(steps)):
                row, column = queue[done, 0] + steps[step, 0], queue[done, 1] + steps[step, 1]
                if not (0 <= row < height and 0 <= column < width):
                    continue
                is_open = node_at[row, column] == own or node_at[row, column] == origin
                if is_open and seen_in[row - top, column - left] != leg:
                    seen_in[row - top, column - left] = leg
                    queue[queued, 0], queue[queued, 1], queue[queued, 2] = row, column, done
                    queued += 1
            done += 1
        while done:
            done = queue[done, 2]
            cells[size, 0], cells[size, 1] = queue[done, 0], queue[done, 1]
            size += 1
    return cells[:size].copy()


@inline
def _straight(node_at: Ints, stations: Ints, leg: int, cells: Ints, size: int) -> int:
    """Append a straight way to a station. Returns the new size, or -1 if there is none."""
    row, column = stations[leg - 1, 0], stations[leg - 1, 1]
    rows, columns = stations[leg, 0] - row, stations[leg, 1] - column
    own, goal = node_at[row, column], node_at[row + rows, column + columns]
    count, end = max(abs(rows), abs(columns)), size
    for step in range(1, count + 1):
        cells[end, 0] = int(row + rows * step / count + 0.5)
        cells[end, 1] = int(column + columns * step / count + 0.5)
        own = goal if node_at[cells[end, 0], cells[end, 1]] == goal else own
        if node_at[cells[end, 0], cells[end, 1]] != own:
            end = -1
            break
        end += 1
    return end
