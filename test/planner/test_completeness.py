"""Plans on random formulas and floor plans, against brute force."""

import copy
import random
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from planner.floor_plans import planned, random_world, standstills, world_of
from planner.spot_oracle import route_exists

from benchmarks.planning.full_product import FullGrid, Product
from benchmarks.planning.tasks import in_order, random_task
from rstl_planner_node.planner import Planner
from rstl_planner_node.rewrites import goals
from wayword_core.errors import Infeasible, TimedOut
from wayword_core.formula import (
    Window,
    all_of,
    always,
    eventually,
    excused,
    parse,
    place,
    with_clearance,
)
from wayword_core.world import Place, load_world

from random_formulas import random_formula

MISSIONS = ["F(a & F b)", "G F a & G F b", "F c & G(c -> F b)", "F G a", "c U a", "F a & F b & F c"]


def outcome(world, planner, formula):
    try:
        return planned(world, formula, planner=planner)
    except Infeasible:
        return None


@pytest.mark.parametrize("seed", range(1000, 1020))
def test_it_plans_whenever_spot_finds_a_route(seed):
    world, rng = random_world(np.random.default_rng(seed)), random.Random(seed)
    planner, grid = Planner(world), FullGrid(world, margin=0.004)
    for text in MISSIONS:
        formula = parse(text) & random_formula(rng, rng.choice([1, 2]))
        exists = route_exists(grid, formula, world.start)
        try:
            plan = outcome(world, planner, formula)
        except TimedOut:
            plan = None  # it may give up, but only where there is nothing to find
        cleared = with_clearance(formula)
        if not excused(cleared, world.labels_at(*world.start[:2], cleared.places)):  # Spot can't
            assert bool(plan) == exists, formula


def for_the_whole_body(grid, formula):
    """The same grid, on which a goal counts only once the whole body is in it."""
    places, radius = dict(grid.world.places), grid.world.robot.radius
    for name in goals(with_clearance(formula)):
        places[name] = Place(name, places[name].area.buffer(-radius))
    shrunk = copy.copy(grid)
    shrunk.world = replace(grid.world, places=places)
    return shrunk


def assert_short_plans(world, seed, count, most_places):
    random, planner, grid = np.random.default_rng(seed), Planner(world), FullGrid(world)
    for index in range(count):
        formula = random_task(random, sorted(world.places), 1 + index % most_places)
        shortest = Product(for_the_whole_body(grid, formula), formula, world.start).shortest()
        if shortest < np.inf:
            length = planned(world, formula, planner=planner).trajectory.length
            assert length <= 1.1 * shortest + 0.8 * len(goals(with_clearance(formula))), formula


@pytest.mark.parametrize("seed", range(2000, 2015))
def test_plans_are_nearly_as_short_as_dijkstras(seed):
    assert_short_plans(random_world(np.random.default_rng(seed)), seed, 6, most_places=3)


@pytest.mark.parametrize(("name", "count"), [("house", 20), ("willow", 12), ("warehouse", 2)])
def test_plans_on_real_maps_are_nearly_as_short_as_dijkstras(shared, name, count):
    assert_short_plans(load_world(shared / "worlds" / f"{name}.yaml"), 3000, count, most_places=4)


def scattered(count):
    centres = np.random.default_rng(count).uniform(1, 19, (count, 2))
    world = world_of({f"p{i}": (x, y, 0.4) for i, (x, y) in enumerate(centres)}, size=(20, 20))
    return world, np.vstack([world.start[:2], centres]), [place(name) for name in world.places]


def test_thirty_places_in_sequence():
    world, points, stops = scattered(30)
    through_centres = np.hypot(*np.diff(points, axis=0).T).sum()
    assert planned(world, in_order(stops)).trajectory.length <= through_centres


def test_fifteen_waits_in_any_order():
    world, _, stops = scattered(15)
    formula = all_of(eventually(always(stop, Window(0, 2))) for stop in stops)
    trajectory = planned(world, formula).trajectory
    spots = [trajectory.points[row] for row, seconds in standstills(trajectory) if seconds > 2]
    assert {name for spot in spots for name in world.labels_at(*spot, world.places)} == {
        *world.places
    }


def test_a_clash_among_fifteen_places_is_found():
    world, _, stops = scattered(15)
    with pytest.raises(Infeasible, match=r"p0.*p1"):
        planned(world, all_of(map(eventually, stops)) & parse("(!p0 U p1) & (!p1 U p0)"))


def test_fifteen_places_in_any_order():
    world, points, stops = scattered(15)
    gaps = np.linalg.norm(points[:, None] - points, axis=2)
    tours = np.full((1 << 15, 15), np.inf)  # Held and Karp's table, by goals done and the last
    tours[1 << np.arange(15), np.arange(15)] = gaps[0, 1:]
    subsets = np.arange(1 << 15)
    for _, (last, goal) in (
        (size, pair) for size in range(14) for pair in permutations(range(15), 2)
    ):
        done = subsets[subsets >> goal & 1 == 0]
        onwards = tours[done, last] + gaps[last + 1, goal + 1]
        tours[done | 1 << goal, goal] = np.minimum(tours[done | 1 << goal, goal], onwards)
    assert (
        planned(world, all_of(map(eventually, stops))).trajectory.length <= 1.03 * tours[-1].min()
    )
