"""Long missions, and a map of ten times the warehouse's area: time and peak memory."""

import argparse
import resource
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.planning.tasks import in_order
from benchmarks.planning.timing import forget_formulas
from rstl_planner_node.planner import Planner, warm_up
from wayword_core.contracts import PlanRequest
from wayword_core.formula import all_of, always, eventually, place
from wayword_core.world import Place, World, load_world
from wayword_core.world.model import disc


def scattered(world: World, tiles: tuple[int, int], seed: int) -> World:
    """The map tiled, with gaps in its outer walls, and 30 places at random where there is room."""
    random, grid = np.random.default_rng(seed), world.map
    spots = random.uniform(0, grid.cells.shape[::-1], (300, 2))
    spots = spots[[grid.clearance(x, y) > 1.0 for x, y in grid.to_world(spots)]][:30]
    cells = grid.cells.copy()
    if tiles != (1, 1):
        rim = round(1.0 / grid.resolution)
        cells[:rim] = cells[-rim:] = cells[:, :rim] = cells[:, -rim:] = 0
    spots += random.integers(0, tiles[::-1], (30, 2)) * cells.shape[::-1]
    places = {
        f"p{i}": Place(f"p{i}", disc(x, y, 0.7)) for i, (x, y) in enumerate(grid.to_world(spots))
    }
    return replace(world, map=replace(grid, cells=np.tile(cells, tiles)), places=places)


def report(world: World) -> None:
    begun = time.process_time()
    planner = Planner(world)
    print(f"{world.map.cells.size / 1e6:.1f} M cells: set-up {time.process_time() - begun:.2f} s")
    goals = [place(name) for name in world.places]
    missions = {
        "1 place": eventually(goals[0]),
        "6 in sequence": in_order(goals[:6]),
        "30 in sequence": in_order(goals),
        "15 in any order": all_of(map(eventually, goals[:15])),
        "patrol of 8": all_of(always(eventually(goal)) for goal in goals[:8]),
    }
    for name, formula in missions.items():
        forget_formulas()
        begun = time.process_time()
        length = planner.plan(PlanRequest(formula, world.start, time_limit=120)).trajectory.length
        print(f"  {name}: {time.process_time() - begun:.3f} s, {length:.0f} m")
    print(
        f"  peak memory so far: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warm_up()
    for tiles in ((1, 1), (2, 5)):
        report(scattered(load_world(options.world), tiles, options.seed))


if __name__ == "__main__":
    main()
