"""stlpy's five scenarios: search and ascent, beside the paper's method and stlpy's SciPy solver."""

import contextlib
import io
import math
from dataclasses import dataclass, replace
from functools import partial
from statistics import geometric_mean, median
from typing import Any

import numpy as np
import shapely
import torch
from stlpy import benchmarks

from benchmarks.planning.eager_torch import SUBSTEPS, Box, ascents
from benchmarks.planning.timing import forget_formulas, timed
from rstl_planner_node.rstl.dynamics import double_integrator
from rstl_planner_node.synthesis import Synthesiser
from wayword_core.errors import TimedOut
from wayword_core.formula import parse
from wayword_core.geometry import Floats, Pose
from wayword_core.trajectory import Checker, Trajectory
from wayword_core.world import Grid, Place, Robot, World

SEEDS = range(5)
MARGIN = 0.1  # metres that the search keeps from obstacles; the robot itself is a point


@dataclass
class Scenario:
    """`limits` bound the speed and the acceleration on each axis; `size` bounds the position."""

    original: Any
    text: str
    boxes: dict[str, Box]
    position: tuple[float, float]
    limits: tuple[float, float] = (1.0, 0.5)
    size: tuple[int, int] = (10, 10)

    def __post_init__(self) -> None:
        self.boxes["arena"] = (0, self.size[0], 0, self.size[1])
        self.formula, self.start = parse(self.text), np.array([*self.position, 0.0, 0.0])
        self.bounded, self.steps = self.formula & parse("G arena"), int(self.original.T)
        places = {n: Place(n, shapely.box(a, c, b, d)) for n, (a, b, c, d) in self.boxes.items()}
        floor = Grid(np.zeros(self.size[::-1], np.int8), 1.0, Pose(0, 0))
        self.world = World(floor, places, Pose(*self.position), Robot(MARGIN))
        self._checker = Checker(self.world)

    def fault(self, controls: Floats) -> str:
        """The same judgement for every solver, between samples too."""
        speeds = controls.cumsum(axis=0)
        if abs(speeds).max() > self.limits[0] + 1e-6 or abs(controls).max() > self.limits[1] + 1e-6:
            return "breaks bounds"
        points = self.start[:2] + np.vstack([[0, 0], speeds - controls]).cumsum(axis=0)
        rows = np.column_stack([np.arange(len(points)), points, np.zeros(len(points))])
        return "" if self._checker.satisfies(Trajectory(rows), self.bounded) else "invalid path"


def scenarios() -> list[Scenario]:
    """The examples' settings; the boxes of the last three are read from stlpy."""
    goal, obstacle, one, two = (7, 8, 8, 9), (3, 5, 4, 6), (1, 2, 6, 7), (7, 8, 4.5, 5.5)
    narrow, doors = benchmarks.NarrowPassage(25), benchmarks.DoorPuzzle(25, 2)
    many = benchmarks.RandomMultitarget(1, 5, 2, 25, seed=0)
    puzzle = ["goal", "door1", "door2", "key1", "key2", *(f"obs{i}" for i in range(1, 6))]
    return [
        Scenario(
            benchmarks.ReachAvoid(goal, obstacle, 10),
            "G !o & F goal",
            {"o": obstacle, "goal": goal},
            (1, 2),
            limits=(3, 2),
        ),
        Scenario(
            benchmarks.EitherOr(goal, one, two, obstacle, 20, 5),
            "F[0:15](G[0:5] one | G[0:5] two) & G !o & F goal",
            {"o": obstacle, "goal": goal, "one": one, "two": two},
            (2, 2),
        ),
        Scenario(
            narrow,
            "F(g0 | g1) & G !(o0 | o1 | o2 | o3)",
            _numbered("g", narrow.goals) | _numbered("o", narrow.obstacles),
            (3, 3.6),
        ),
        Scenario(
            doors,
            "G !(obs1 | obs2 | obs3 | obs4 | obs5) & (!door1 U key1) & (!door2 U key2) & F goal",
            {name: getattr(doors, f"{name}_bounds") for name in puzzle},
            (6, 1),
            limits=(2, 0.5),
            size=(15, 10),
        ),
        Scenario(
            many,
            " & ".join(["G !o0", *(f"F(t{2 * i} | t{2 * i + 1})" for i in range(5))]),
            _numbered("o", many.obstacles) | _numbered("t", [t for g in many.targets for t in g]),
            (5, 2),
        ),
    ]


def _numbered(prefix: str, boxes: list[Box]) -> dict[str, Box]:
    return {f"{prefix}{i}": box for i, box in enumerate(boxes)}


def by_wayword(scenario: Scenario, synthesiser: Synthesiser) -> tuple[float, str]:
    """Milliseconds, including the search and our own check; and what is wrong, if anything."""
    dynamics = double_integrator(1.0, *scenario.limits, SUBSTEPS)
    task = (parse(scenario.text), dynamics, scenario.start, scenario.steps)
    forget_formulas()
    try:
        ms, controls = timed(partial(synthesiser.controls, *task))
    except TimedOut:
        return math.inf, "fails"
    return ms, scenario.fault(controls)


def by_paper(scenario: Scenario, seed: int) -> tuple[float, str]:
    """It is stopped, and not charged for the checks, as soon as one of its ten runs is valid."""
    task = (scenario.bounded, scenario.boxes, scenario.start, scenario.steps, scenario.limits)
    total, ascent = 0.0, ascents(*task, seed)
    while True:
        ms, batch = timed(lambda: next(ascent, None))
        total += ms
        if batch is None or not all(map(scenario.fault, batch)):
            return total, "fails" if batch is None else ""


def by_scipy(scenario: Scenario) -> tuple[float, str]:
    with contextlib.redirect_stdout(io.StringIO()):  # it warns of each solver that is absent
        from stlpy.solvers import ScipyGradientSolver
    problem = (scenario.original.GetSpecification(), scenario.original.GetSystem())
    solver = ScipyGradientSolver(*problem, scenario.start, scenario.steps, verbose=False)
    solver.AddQuadraticCost(0.01 * np.diag([0, 0, 1, 1]), 0.01 * np.eye(2))
    ms, (_, controls, robustness, _) = timed(solver.Solve)
    return ms, "fails" if robustness < 0 else scenario.fault(controls.T[:-1])


def _summary(runs: list[tuple[float, str]]) -> tuple[float, str]:
    """The median time of the valid runs, and a cell of the table."""
    if valid := [ms for ms, fault in runs if not fault]:
        return median(valid), f"{median(valid):.1f} ({len(valid)}/{len(runs)})"
    return math.inf, runs[0][1] if math.isinf(runs[0][0]) else f"{runs[0][0]:.0f}, {runs[0][1]}"


def main() -> None:
    torch.set_num_threads(1)
    print("| Scenario | stlpy SciPy | Paper, torch | Wayword | Ratio | Wayword's set-up |")
    print("|---|---|---|---|---|---|")
    ratios = []
    for scenario in scenarios():
        places = {name: p for name, p in scenario.world.places.items() if name != "arena"}
        world = replace(scenario.world, places=places)
        by_wayword(scenario, Synthesiser(world))  # first calls load libraries and kernels
        by_paper(scenario, seed=len(SEEDS))
        set_up, synthesiser = timed(partial(Synthesiser, world))
        rounds = [(by_paper(scenario, seed), by_wayword(scenario, synthesiser)) for seed in SEEDS]
        columns = [[by_scipy(scenario)], *map(list, zip(*rounds, strict=True))]
        (scipy, paper, own), cells = zip(*map(_summary, columns), strict=True)
        ratio = "-"
        if min(scipy, paper) < math.inf:
            ratios.append(min(scipy, paper) / own)
            ratio = f"{ratios[-1]:.1f}x"
        name = type(scenario.original).__name__
        print(f"| {name} | {' | '.join(cells)} | {ratio} | {set_up:.0f} |", flush=True)
    print(
        f"Geometric mean over the {len(ratios)} that a peer solves: {geometric_mean(ratios):.1f}x"
    )


if __name__ == "__main__":
    main()
