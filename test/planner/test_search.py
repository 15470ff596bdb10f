"""The search on bare labelled grids, against breadth-first search and SciPy."""

import random

import numpy as np
import pytest
from scipy import ndimage, sparse
from scipy.sparse.csgraph import connected_components

from rstl_planner_node.search.product import shortest_path
from rstl_planner_node.search.roadmap import BLOCKED, LabelledGrid, Roadmap
from rstl_planner_node.search.state import State
from wayword_core.formula import holds_at_rest, parse, progress

from random_formulas import random_formula, random_word

LABELS = [frozenset(), frozenset("a"), frozenset("b"), frozenset("c"), frozenset("ab")]
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def random_grid(seed, shape=(9, 11), neighbourhood=4, walls=0.2):
    odds = [walls, 0.84 - walls, 0.04, 0.04, 0.04, 0.04]
    kinds = np.random.default_rng(seed).choice(np.arange(-1, 5, dtype=np.int32), shape, p=odds)
    kinds[0, 0] = 0
    return LabelledGrid(kinds, LABELS, neighbourhood)


def fewest_steps(grid, formula):
    walled = np.pad(grid.kinds, 1, constant_values=BLOCKED)
    frontier, seen, count = {(1, 1, progress(formula, LABELS[0]))}, set(), 0
    while frontier:
        if any(holds_at_rest(state, LABELS[walled[r, c]]) for r, c, state in frontier):
            return count
        seen |= frontier
        moves = {(r + i, c + j, state) for r, c, state in frontier for i, j in STEPS}
        open_moves = [move for move in moves if walled[move[:2]] != BLOCKED]
        frontier = {
            (r, c, progress(state, LABELS[walled[r, c]])) for r, c, state in open_moves
        } - seen
        count += 1
    return None


@pytest.mark.parametrize("seed", range(120))
def test_paths_are_shortest_and_satisfy_the_formula(seed):
    goals = parse(["F a & F b & F c", "F(c & F(b & F a))", "F(a | c)"][seed % 3])
    grid, formula = random_grid(seed), random_formula(random.Random(seed), 2) & goals
    path = shortest_path(grid, formula, (0, 0))
    assert (path and len(path) - 1) == fewest_steps(grid, formula)
    if path:
        assert (abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()
        assert BLOCKED not in [grid.kinds[cell] for cell in path]
        for cell in path:
            formula = progress(formula, LABELS[grid.kinds[cell]])
        assert holds_at_rest(formula, LABELS[grid.kinds[path[-1]]])


def test_eight_neighbours_take_diagonals():
    kinds = np.array([[0, -1, -1], [-1, 0, -1], [-1, -1, 1]], np.int32)
    assert shortest_path(LabelledGrid(kinds, LABELS, 4), parse("F a"), (0, 0)) is None
    diagonal = shortest_path(LabelledGrid(kinds, LABELS, 8), parse("F a"), (0, 0))
    assert diagonal == [(0, 0), (1, 1), (2, 2)]


@pytest.mark.parametrize("neighbourhood", [4, 8])
@pytest.mark.parametrize("seed", range(5))
def test_blocks_keep_every_connection_and_label(seed, neighbourhood):
    grid = random_grid(seed, (43, 50), neighbourhood, walls=0.4 if neighbourhood == 4 else 0.58)
    roadmap, free = Roadmap(grid, block=6), grid.kinds != BLOCKED
    assert (roadmap.kinds[roadmap.node_at[free]] == grid.kinds[free]).all()
    offsets, targets, lengths = roadmap.graph
    count, parts = connected_components(
        sparse.csr_matrix((lengths, targets, offsets), (len(offsets) - 1,) * 2)
    )
    islands, expected = ndimage.label(
        free, ndimage.generate_binary_structure(2, neighbourhood // 4)
    )
    assert (
        count == expected == len({*zip(parts[roadmap.node_at[free]], islands[free], strict=True)})
    )
    for node, other in zip(
        np.repeat(np.arange(len(parts)), np.diff(offsets)), targets, strict=True
    ):
        cells, entries = roadmap.trace(np.array([node, other]), *roadmap.cells[[node, other]])
        passed = roadmap.node_at[cells[:, 0], cells[:, 1]]
        assert passed.tolist() == [node] * entries[1] + [other] * (len(cells) - entries[1])
        assert (
            np.linalg.norm(np.diff(cells, axis=0), 1 if neighbourhood == 4 else np.inf, 1).max()
            == 1
        )


@pytest.mark.parametrize("seed", range(100))
def test_stepping_conjunct_by_conjunct_is_progression(seed):
    rng = random.Random(seed)
    formula = random_formula(rng, 2) & random_formula(rng, 2) & parse("F a & F b")
    state = State(formula).after(*random_word(rng, 1))
    assert state.after_each(LABELS) == [state.after(letter) for letter in LABELS]
