import random

import numpy as np
import pytest
import shapely

from wayword_core.formula import holds_at_rest, parse, progress
from wayword_core.geometry import Pose
from wayword_core.trajectory import Checker, Trajectory
from wayword_core.trajectory.crossings import time_inside
from wayword_core.trajectory.signals import Timeline, merged
from wayword_core.world import Grid, Place, World

from random_formulas import PLACES, random_formula, random_word, spot_accepts


def make_world(keepout=None):
    cells = np.zeros((100, 100), dtype=np.int8)
    cells[80, 50] = 100  # the square from (5.0, 8.0) to (5.1, 8.1)
    places = [
        Place("a", shapely.box(1, 1, 3, 3)),
        Place("b", shapely.box(7, 1, 9, 3)),
        Place("post", shapely.box(4.99, 1.9, 5.01, 2.1)),
        Place("slow", shapely.box(4, 4, 6, 6), max_speed=0.2),
    ]
    return World(
        Grid(cells, 0.1, Pose(0, 0)), {p.name: p for p in places}, Pose(2, 2), keepout=keepout
    )


def path(*points, speed=0.5, loop_from=None):
    """Turns on the spot at each point, then drives straight to the next."""
    rows = []
    for start, end in zip(points, points[1:], strict=False):  # noqa: RUF007
        dx, dy = np.subtract(end, start)
        time, yaw = rows[-1][0] + 3 if rows else 0.0, np.arctan2(dy, dx)
        rows += [[time, *start, yaw], [time + np.hypot(dx, dy) / speed, *end, yaw]]
    if loop_from is not None:
        rows.append([rows[-1][0] + 3, *rows[loop_from][1:]])
    return Trajectory(np.array(rows), loop_from)


def faults(trajectory, formula="true", world=None):
    return "; ".join(Checker(world or make_world()).faults(trajectory, parse(formula)))


def test_order_matters():
    assert faults(path((2, 2.8), (8, 2.8)), "F(a & F b)") == ""
    assert faults(path((2, 2.8), (8, 2.8)), "F(b & F a)") == "it breaks the formula"


def test_what_happens_between_rows_counts():
    assert faults(path((2, 2), (8, 2)), "F post") == ""
    assert faults(path((2, 2), (8, 2)), "G !post") == "it breaks the formula"


def test_the_whole_body_must_keep_out():
    assert faults(path((2, 2.29), (8, 2.29)), "G !post") == "the body enters a forbidden place"
    assert faults(path((2, 2.31), (8, 2.31)), "G !post") == ""


def test_the_footprint_is_checked_against_the_corners_of_cells():
    assert "meets an obstacle" in faults(path((2, 7.81), (8, 7.81)))
    assert faults(path((2, 7.79), (8, 7.79))) == ""
    assert "meets an obstacle" in faults(path((2, 2), (0.15, 2)))


def test_a_start_slightly_in_a_wall_may_leave_but_not_go_deeper():
    assert faults(path((0.15, 2), (2, 2))) == ""
    assert "meets an obstacle" in faults(path((0.15, 2), (0.1, 3)))


def test_a_keepout_mask_has_its_own_frame():
    mask = Grid(np.full((1, 1), 100, dtype=np.int8), 1.0, Pose(5, 1, np.pi / 2), enclosed=False)
    assert "keep-out" in faults(path((4.5, 0.5), (4.5, 3)), world=make_world(mask))
    assert faults(path((5.5, 0.5), (5.5, 3)), world=make_world(mask)) == ""


def test_a_forbidden_start_is_excused_once():
    assert faults(path((2, 2.8), (8, 2.8)), "F b & G !a") == ""
    assert faults(path((2, 2.8), (8, 2.8), (2, 2.8)), "F b & G !a") != ""
    assert faults(path((2, 2), (2.5, 2)), "G !a") != ""


def test_limits():
    assert "is too fast near" in faults(path((2, 2), (3, 2), speed=0.51))
    assert "too fast for the slow" in faults(path((2, 5), (8, 5), speed=0.3))
    assert "turns too fast" in faults(Trajectory(np.array([[0, 2, 2, 0], [1, 2, 2, 1.6]])))
    assert "sideways" in faults(Trajectory(np.array([[0, 2, 2, 0], [4, 2, 3, 0.0]])))
    assert "not finite" in faults(Trajectory(np.array([[0, 2, np.nan, 0]])))


def test_deadlines_and_waits_are_in_seconds():
    drive = path((2, 2.8), (8, 2.8))  # leaves a at 2 s, and enters b at 10 s
    assert [faults(drive, f"F[0:{s}] b") == "" for s in (9.9, 10.1)] == [False, True]
    assert [faults(drive, f"F(G[0:{s}] a & F b)") == "" for s in (1.9, 2.1)] == [True, False]
    assert faults(drive, "F G[0:1e9] b") == ""


def test_a_patrol_needs_a_closed_loop():
    there_and_back = [(2, 2.8), (8, 2.8), (2, 2.8)]
    assert faults(path(*there_and_back, loop_from=0), "G F a & G F b & G F[0:30] b") == ""
    assert faults(path(*there_and_back, loop_from=0), "G F[0:20] b") != ""
    assert faults(path(*there_and_back), "G F a & G F b") != ""
    assert faults(Trajectory(path(*there_and_back).rows, 1)) == "the loop is not closed"


def signals_of(word):
    return {
        p: merged([(t, t + 1.0) for t, labels in enumerate(word) if p in labels]) for p in PLACES
    }


@pytest.mark.parametrize("seed", range(4))
def test_the_verdict_on_lassos_agrees_with_spot(seed):
    rng = random.Random(seed)
    for _ in range(150):
        formula = random_formula(rng)
        prefix, cycle = random_word(rng, rng.randrange(4)), random_word(rng, rng.randrange(1, 4))
        timeline = Timeline(len(prefix), len(prefix + cycle))
        verdict = timeline.satisfies(formula, signals_of(prefix + cycle))
        assert verdict == spot_accepts(formula, prefix, cycle), (formula, prefix, cycle)


def test_the_verdict_on_timed_formulas_agrees_with_progression():
    rng = random.Random(0)
    for _ in range(1500):
        formula, word = random_formula(rng, timed=True), random_word(rng, rng.randrange(1, 9))
        if any(node.op.value == "U" and node.bounds.low for node in formula.walk()):
            continue  # sampled and dense time differ on the moment of handover
        remaining = formula
        for labels in word[:-1]:
            remaining = progress(remaining, labels, 1.0)
        verdict = Timeline(len(word) - 1, len(word)).satisfies(formula, signals_of(word))
        assert verdict == holds_at_rest(remaining, word[-1]), (formula, word)


def test_crossings_agree_with_dense_sampling():
    rng = np.random.default_rng(0)
    ring = shapely.box(1, 1, 4, 4).difference(shapely.Point(2, 2).buffer(0.7))
    for _ in range(100):
        points = rng.integers(0, 6, (6, 2)) + rng.choice([0, 1]) * rng.random((6, 2))
        times, samples = np.arange(6.0), rng.uniform(0, 5, 200)
        signal = time_inside(ring, times, points)
        x, y = (np.interp(samples, times, axis) for axis in points.T)
        found = [any(first <= t <= last for first, last in signal) for t in samples]
        assert found == shapely.intersects_xy(ring, x, y).tolist()
