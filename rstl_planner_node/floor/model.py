"""The lattice labelled with a world's places, and its roadmap: a world's one-off set-up."""

import copy
import math
from collections.abc import Iterable

import numpy as np

from rstl_planner_node.arrays import Floats, Ints, Singles
from rstl_planner_node.floor.lattice import Lattice
from rstl_planner_node.rstl.fields import Shape, depths
from rstl_planner_node.search.roadmap import BLOCKED, LabelledGrid, Roadmap
from rstl_planner_node.search.state import Labels
from wayword_core.formula import HERE, touched_place, touching
from wayword_core.geometry import Pose
from wayword_core.world import Place, World

TIGHT = "tight spot"  # the label of points with hardly any room to spare
TIGHT_MARGIN = 0.03  # metres beyond the body

_DEEP = "deep in "  # no place's proposition has a space
_TIGHT_TOLL = 4.0
_BLOCKS, _BLOCK = 1500, (0.4, 0.6)  # about how many blocks, with sides within these metres
_ON_BORDER = 1e-6  # metres
_ROWS_AT_ONCE = 128


def deep(proposition: str) -> str:
    """Holds while the whole body is in the place or, where it can't be, while it is well inside."""
    return _DEEP + proposition


def place_behind(proposition: str) -> str:
    """The place of a plain, `touching` or `deep` proposition."""
    return touched_place(proposition).removeprefix(_DEEP)


class Floor:
    """`shapes` has each place's, and `thresholds` the depth (m) from which a proposition holds.

    `deepest` is how far (m) the robot's centre can go into each place.
    By roadmap node, `metres` and `seconds` are a cell's, and `cramp` is a toll on tight spots.
    """

    def __init__(self, world: World) -> None:
        self.world, self.lattice = world, Lattice(world)
        self.shapes: dict[str, Shape] = {}
        self.thresholds: dict[str, float] = {}
        self.deepest: dict[str, float] = {}
        roomy = self.lattice.raster.clearance >= world.robot.radius + TIGHT_MARGIN
        kinds = np.where(self.lattice.fits, ~roomy, np.int32(BLOCKED)).astype(np.int32, copy=False)
        self._survey(kinds, [frozenset(), frozenset({TIGHT})], world.places)

    def with_here(self, pose: Pose) -> "Floor":
        floor, grid = copy.copy(self), self.roadmap.grid
        floor.world = self.world.with_here(pose)
        floor.shapes, floor.thresholds = dict(self.shapes), dict(self.thresholds)
        floor.deepest = dict(self.deepest)
        old_here = {HERE, touching(HERE), deep(HERE)}
        floor._survey(grid.kinds.copy(), [labels - old_here for labels in grid.labels], [HERE])
        return floor

    def labels_at(self, pose: Pose, propositions: Labels) -> Labels:
        """Exactly as the checker has them, which matters for a pose on the very border."""
        inner = frozenset(name for name in propositions if name.startswith(_DEEP))
        outer = self.world.labels_at(pose.x, pose.y, propositions - inner)
        return outer | self.labels_along(np.array([pose[:2]], np.float64), inner)[0]

    def labels_along(self, points: Floats, propositions: Labels) -> list[Labels]:
        """Those of the propositions that hold at each of (N, 2) points."""
        names = sorted(propositions)
        holds = np.zeros((len(points), len(names)), np.bool_)
        for column, name in enumerate(names):
            depth = depths(self.shapes[place_behind(name)], points)
            holds[:, column] = depth >= self.thresholds[name]
        return [frozenset(n for n, held in zip(names, row, strict=True) if held) for row in holds]

    def _survey(self, kinds: Ints, labels: list[Labels], propositions: Iterable[str]) -> None:
        for proposition in propositions:
            self._paint(proposition, self.world.places[proposition], kinds, labels)
        spacing = self.lattice.spacing
        side = math.sqrt(np.count_nonzero(self.lattice.fits) / _BLOCKS)
        block = max(round(float(np.clip(side, *np.divide(_BLOCK, spacing)))), 1)
        self.roadmap = Roadmap(LabelledGrid(kinds, labels), block)
        tolls = np.array([_TIGHT_TOLL if TIGHT in own else 1.0 for own in labels])
        speeds = np.array([self._speed_limit(own) for own in labels])
        self.cramp: Floats = tolls[self.roadmap.kinds]
        self.metres: Floats = np.full(len(self.cramp), spacing)
        self.seconds: Floats = spacing / speeds[self.roadmap.kinds]

    def _speed_limit(self, labels: Labels) -> float:
        places = (self.world.places[label] for label in labels if label in self.world.places)
        return min([self.world.robot.max_speed, *(p.max_speed or math.inf for p in places)])

    def _paint(self, name: str, place: Place, kinds: Ints, labels: list[Labels]) -> None:
        """Split the kinds of cell by how far each cell is into the place."""
        radius = self.world.robot.radius
        grown = 1.002 * radius + 0.002  # covers the polygon that the checker draws round a place
        self.shapes[name] = Shape.of(place.area)
        window = self.lattice.window(place.area.bounds, self.lattice.keeping(grown))
        patch, depth = kinds[window], self._depths(self.shapes[name], window)
        depth[patch == BLOCKED] = -math.inf
        self.deepest[name] = deepest = float(depth.max(initial=-math.inf))
        well_in = radius if deepest > radius + _ON_BORDER else max(deepest / 2, 0.0)
        self.thresholds |= {touching(name): -grown, name: -_ON_BORDER, deep(name): well_in}
        if -self.lattice.spacing < deepest < 0 and self._fits_inside(place):
            depth[depth == deepest] = 0.0  # a place so small that it falls between the points
        steps = (-self.lattice.keeping(grown), -_ON_BORDER, well_in - _ON_BORDER)
        levels = sum((depth >= step).view(np.int8) for step in steps)
        near = depth >= steps[0]
        codes = (4 * patch + levels)[near]
        renumbered = np.zeros(4 * len(labels), np.int32)
        for code in np.flatnonzero(np.bincount(codes)).tolist():
            renumbered[code] = len(labels)
            labels.append(labels[code // 4].union([touching(name), name, deep(name)][: code % 4]))
        patch[near] = renumbered[codes]

    def _fits_inside(self, place: Place) -> bool:
        spot = place.area.representative_point()
        return self.world.map.clearance(spot.x, spot.y) > self.world.robot.radius

    def _depths(self, shape: Shape, window: tuple[slice, slice]) -> Singles:
        rows, columns = window
        found = np.empty((rows.stop - rows.start, columns.stop - columns.start), np.float32)
        for top in range(0, len(found), _ROWS_AT_ONCE):
            strip = found[top : top + _ROWS_AT_ONCE]
            cells = np.indices(strip.shape).reshape(2, -1).T + np.array(
                [rows.start + top, columns.start]
            )
            strip[:] = depths(shape, self.lattice.points(cells)).reshape(strip.shape)
        return found
