"""The textbook planner: SciPy's Dijkstra on the whole product of an automaton and a map's cells."""

import math

import numpy as np
import shapely
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra

from wayword_core.formula import FALSE, Formula, holds_at_rest, progress, with_clearance
from wayword_core.geometry import Pose
from wayword_core.world import World

MAX_NODES = 20_000_000  # about 4 GB while it is built


class FullGrid:
    """The cells at whose centres the body fits with `margin` metres to spare, 8-connected."""

    def __init__(self, world: World, margin: float = 0.0) -> None:
        self.world, grid = world, world.map
        # On a lattice of half cells, an obstacle's nearest point to a centre is a lattice point.
        halves = np.zeros(2 * np.array(grid.blocked.shape) + 1, np.bool_)
        halves[1::2, 1::2] = grid.blocked
        halves = ndimage.binary_dilation(halves, np.ones((3, 3), np.bool_))
        halves[[0, -1]] = halves[:, [0, -1]] = True
        room = ndimage.distance_transform_edt(~halves)[1::2, 1::2] * grid.resolution / 2
        fits = room > world.robot.radius + margin + 1e-9
        self.points = grid.to_world(np.argwhere(fits)[:, ::-1] + 0.5)
        number = np.pad(
            np.where(fits, fits.cumsum().reshape(fits.shape) - 1, -1), 1, constant_values=-1
        )
        steps = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
        rows, columns = np.nonzero(number >= 0)
        self.neighbours = np.column_stack([number[rows + i, columns + j] for i, j in steps])
        self.lengths = np.array([math.hypot(*step) * grid.resolution for step in steps])
        self._inside: dict[shapely.Polygon, np.ndarray] = {}

    def nearest(self, pose: Pose) -> int:
        return int(np.hypot(*(self.points - pose[:2]).T).argmin())

    def letters(self, formula: Formula) -> tuple[list[frozenset[str]], np.ndarray]:
        """The distinct sets of labels, and each cell's."""
        names, codes = sorted(formula.places), np.zeros(len(self.points), np.int64)
        for bit, name in enumerate(names):
            if (region := self.world.region(name)) not in self._inside:
                self._inside[region] = np.asarray(shapely.intersects_xy(region, *self.points.T))
            codes |= self._inside[region].astype(np.int64) << bit
        distinct, letter_of = np.unique(codes, return_inverse=True)
        return [
            frozenset(n for i, n in enumerate(names) if c >> i & 1) for c in distinct
        ], letter_of


class Product:
    """Built in full, ahead of any timing."""

    def __init__(self, grid: FullGrid, formula: Formula, start: Pose) -> None:
        formula = with_clearance(formula)
        letters, letter_of = grid.letters(formula)
        self._source, size = grid.nearest(start), len(letter_of)
        states, table = _automaton(progress(formula, letters[letter_of[self._source]]), letters)
        if len(states) * size > MAX_NODES:
            raise MemoryError(f"the product has {len(states) * size} nodes")
        targets, lengths, counts = [], [], []
        for row in table:
            after = row[letter_of][grid.neighbours]
            is_edge = (grid.neighbours >= 0) & (after >= 0)
            targets.append((after * size + grid.neighbours)[is_edge].astype(np.int32))
            lengths.append(np.broadcast_to(grid.lengths, is_edge.shape)[is_edge])
            counts.append(is_edge.sum(axis=1))
        offsets = np.append(0, np.concatenate(counts).cumsum()).astype(np.int32)
        edges = (np.concatenate(lengths), np.concatenate(targets), offsets)
        self._graph = sparse.csr_array(edges, shape=(len(states) * size,) * 2)
        rests = np.array([[holds_at_rest(state, letter) for letter in letters] for state in states])
        self._ends = np.flatnonzero(rests[:, letter_of])

    def shortest(self) -> float:
        """Metres, or infinity if there is no route."""
        lengths, _ = dijkstra(self._graph, indices=[self._source], return_predecessors=True)
        return float(lengths[0, self._ends].min(initial=math.inf))


def _automaton(first: Formula, letters: list[frozenset[str]]) -> tuple[list[Formula], np.ndarray]:
    """States and their transitions; -1 is failure. A finished mission needs no more edges."""
    states, table = [first], []
    for state in states:
        row = [progress(state, letter) for letter in letters]
        states += [after for after in dict.fromkeys(row) if after not in [*states, FALSE]]
        is_done = all(holds_at_rest(state, letter) for letter in letters)
        table.append([-1 if is_done or after == FALSE else states.index(after) for after in row])
    return states, np.array(table)
