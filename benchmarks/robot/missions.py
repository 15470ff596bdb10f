"""Seeded, noisy missions, a third with surprise obstacles, judged on the robot's true path.

python -m benchmarks.robot.missions WORLD.yaml... [--count 500] [--first-seed 0]
"""

import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

from executor_node.settings import Settings
from robot_sim.robot import Noise
from wayword_app.local_services import LocalServices
from wayword_app.simulation import Simulation
from wayword_core.contracts import Method, PlanRequest
from wayword_core.errors import Status
from wayword_core.formula import (
    TRUE,
    Formula,
    Window,
    all_of,
    always,
    eventually,
    place,
    until,
    with_clearance,
)
from wayword_core.geometry import STILL, Pose
from wayword_core.trajectory import Checker, Trajectory
from wayword_core.world import World, load_world

NOISE = {"position_noise": 0.01, "heading_noise": 0.01, "wheel_noise": 0.05, "range_noise": 0.01}
COLUMNS = [
    "missions",
    "with obstacles",
    "feasible",
    "completed",
    "collisions",
    "forbidden entries",
    "false successes",
]
_LONGEST = 3000.0  # simulated seconds


@dataclass(frozen=True)
class Surprise:
    """A disc on the planned route, which appears once the body is within `warning` metres of it."""

    x: float
    y: float
    radius: float
    warning: float


class Site:
    def __init__(self, world: World) -> None:
        self.world, self.checker = world, Checker(world)
        self.services = LocalServices(world, None, Method.DEFAULT)

    def random_mission(self, rng: random.Random) -> tuple[Formula, Formula, Trajectory]:
        """A formula that the map allows, the prohibition within it, and its planned route."""
        while True:
            names = rng.sample(sorted(self.world.places), 5)
            ban = always(~place(names[-1])) if rng.random() < 0.6 else TRUE
            formula = _random_goal(rng, names[: rng.randint(1, 3)], names[-2]) & ban
            planned = self.services.plan(PlanRequest(formula, self.world.start))
            if not planned.exception() and planned.result().trajectory.length > 4:
                return formula, ban, planned.result().trajectory

    def is_feasible(self, formula: Formula, surprises: list[Surprise]) -> bool:
        """Whether a planner that knew of the surprises from the start would find a route."""
        steps = np.arange(-0.5, 0.5, 0.02)
        points = tuple(
            (disc.x + dx, disc.y + dy)
            for disc in surprises
            for dx in steps
            for dy in steps
            if np.hypot(dx, dy) <= disc.radius
        )
        request = PlanRequest(formula, self.world.start, obstacles=points)
        return not self.services.plan(request).exception()


def _random_goal(rng: random.Random, names: list[str], detour: str) -> Formula:
    if rng.random() < 0.3:
        return all_of(eventually(place(name)) for name in names)
    goal = TRUE
    for name in reversed(names):
        kind = rng.random()
        if kind < 0.15:
            goal = eventually(always(place(name), Window(0, 5)) & goal)
        elif kind < 0.3:
            goal = until(~place(detour), place(name) & goal)
        else:
            goal = eventually(place(name) & goal, Window(0, 600) if kind < 0.45 else None)
    return goal


def _surprises(rng: random.Random, route: Trajectory) -> list[Surprise]:
    metres = np.append(0, np.cumsum(np.hypot(*np.diff(route.points, axis=0).T)))
    found: list[Surprise] = []
    for _ in range(rng.randint(1, 3)):
        along = rng.uniform(1.5, metres[-1])
        x, y = (
            float(np.interp(along, metres, axis)) + rng.gauss(0, 0.1) for axis in route.points.T
        )
        if route.pose(0).distance_to(Pose(x, y)) > 1.4:
            found.append(Surprise(x, y, rng.uniform(0.1, 0.4), rng.uniform(0.8, 3.0)))
    return found or _surprises(rng, route)


def drive_one(site: Site, seed: int) -> tuple[Counter[str], str]:
    """What to add to each of COLUMNS, and a line on anything that went wrong."""
    rng = random.Random(seed)
    formula, ban, route = site.random_mission(rng)
    surprises = _surprises(rng, route) if seed // 3 % 3 == 0 else []
    simulation = Simulation(site.world, site.services, Settings(), Noise(**NOISE, seed=seed))
    robot, request = simulation.robot, simulation.tell(str(formula), is_formula=True)
    while (request.status is None or robot.velocity != STILL) and robot.time < _LONGEST:
        for number, disc in enumerate(surprises):
            gap = (
                robot.pose.distance_to(Pose(disc.x, disc.y)) - disc.radius - site.world.robot.radius
            )
            if gap < disc.warning:
                robot.obstacles[str(number)] = (disc.x, disc.y, disc.radius)
        simulation.step()

    claimed = request.status is Status.OK
    satisfied = site.checker.satisfies(simulation.driven, formula)
    feasible = (claimed and satisfied) or site.is_feasible(formula, surprises)
    trespassed = not site.checker.satisfies(simulation.driven, with_clearance(ban))
    faults = [robot.collisions > 0, trespassed, claimed and not satisfied]
    counts = [True, bool(surprises), feasible, claimed and satisfied, *faults]
    went_wrong = any(faults) or (feasible and not claimed)
    remark = f"seed {seed}: {formula}: {request.reason or faults}" if went_wrong else ""
    return Counter(dict(zip(COLUMNS, map(int, counts), strict=True))), remark


def main(worlds: list[Path], count: int = 500, first_seed: int = 0) -> None:
    sites = {path.stem: Site(load_world(path)) for path in worlds}
    tallies: dict[str, Counter[str]] = {name: Counter() for name in [*sites, "all"]}
    console = Console()
    for seed in track(range(first_seed, first_seed + count), "Driving", console=console):
        name = list(sites)[seed % len(sites)]
        counts, remark = drive_one(sites[name], seed)
        tallies[name].update(counts)
        tallies["all"].update(counts)
        if remark:
            console.print(f"{name}, {remark}", markup=False)
    table = Table("world", *COLUMNS)
    for name, tally in tallies.items():
        table.add_row(name, *(str(tally[column]) for column in COLUMNS))
    console.print(table)


if __name__ == "__main__":
    typer.run(main)
