"""Random feasible tasks on real maps: Wayword beside the paper's method and SciPy's Dijkstra."""

import argparse
import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

import numpy as np

from benchmarks.planning.full_product import FullGrid, Product
from benchmarks.planning.tasks import random_task
from benchmarks.planning.timing import forget_formulas, timed
from rstl_planner_node.planner import Planner, warm_up
from rstl_planner_node.rewrites import goals
from wayword_core.contracts import Method, Plan, PlanRequest
from wayword_core.errors import CommandError
from wayword_core.formula import Formula, with_clearance
from wayword_core.world import World, load_world


class Result(NamedTuple):
    """Times are milliseconds. `excess` is metres over the bound on length; negative is within."""

    solved: bool
    paper_solved: bool
    own: float
    paper: float
    dijkstra: float
    stretch: float
    excess: float


def results(world: World, count: int, random: np.random.Generator) -> Iterator[Result]:
    """Tasks name 1 to 6 places in turn; those that Dijkstra finds infeasible are drawn again."""
    grid, planners = FullGrid(world), [Planner(world, method) for method in Method]
    for index in range(count):
        shortest = math.inf
        while shortest == math.inf:
            formula = random_task(random, sorted(world.places), 1 + index % 6)
            dijkstra, shortest = _timed_dijkstra(grid, formula)
        request = PlanRequest(formula, world.start, time_limit=60)
        (own, plan), (paper, paper_plan) = (_timed_plan(planner, request) for planner in planners)
        length = plan.trajectory.length if plan else math.inf
        excess = length - 1.1 * shortest - len(goals(with_clearance(formula)))
        stretch = length / max(shortest, 1.0)
        yield Result(bool(plan), bool(paper_plan), own, paper, dijkstra, stretch, excess)


def _timed_dijkstra(grid: FullGrid, formula: Formula) -> tuple[float, float]:
    """Not numbers if the product is too large to build: Wayword must solve that task regardless."""
    try:
        return timed(Product(grid, formula, grid.world.start).shortest)
    except MemoryError:
        return math.nan, math.nan


def _timed_plan(planner: Planner, request: PlanRequest) -> tuple[float, Plan | None]:
    def attempt() -> Plan | None:
        try:
            return planner.plan(request)
        except CommandError:
            return None

    forget_formulas()
    return timed(attempt)


def row(name: str, set_up: str, found: list[Result]) -> str:
    own, compared = [r.own for r in found], [r for r in found if not math.isnan(r.dijkstra)]
    cells = [
        f"{sum(r.solved for r in found)}/{len(found)}",
        f"{sum(r.paper_solved for r in found)}/{len(found)}",
        f"{median(own):.1f} / {max(own):.0f}",
        f"{median(r.paper for r in found):.0f}",
        f"{len(compared)}",
        f"{median(r.dijkstra for r in compared):.0f}",
        f"{geometric_mean(r.dijkstra / r.own for r in compared):.1f}x",
        f"{median(r.stretch for r in compared):.3f}",
        f"{sum(r.excess > 0 for r in compared)}",
    ]
    return f"| {' | '.join([name, set_up, *cells])} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", type=Path, nargs="+")
    parser.add_argument("--tasks", type=int, default=100, help="in each world")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warm_up()
    random, everything = np.random.default_rng(options.seed), []
    print(
        "| World | Set-up, ms | Solved | By the paper | Wayword, ms (median / worst) | Paper, ms "
        f"| Compared | Dijkstra, ms | Ratio | Length / shortest | Too long |\n{'|---' * 11}|"
    )
    for path in options.worlds:
        world = load_world(path)
        set_up, _ = timed(partial(Planner, world))
        found = list(results(world, options.tasks, random))
        print(row(path.stem, f"{set_up:.0f}", found), flush=True)
        everything += found
    print(row("all", "", everything))


if __name__ == "__main__":
    main()
