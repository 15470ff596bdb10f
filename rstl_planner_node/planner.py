"""The planner: search, RSTL gradient ascent, retiming, and the checker's last word."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import numpy as np

from rstl_planner_node.admission import admit
from rstl_planner_node.floor.model import Floor
from rstl_planner_node.job import Job
from rstl_planner_node.mission import Mission
from rstl_planner_node.search.budget import Budget, never
from wayword_core.contracts import Method, Plan, PlanRequest
from wayword_core.errors import TimedOut
from wayword_core.formula import HERE, parse, touched_place
from wayword_core.geometry import Pose
from wayword_core.trajectory import Checker
from wayword_core.world import Grid, Place, World
from wayword_core.world.model import disc


class Planner:
    """Plans in one world. Making one does that world's set-up, and loads the kernels."""

    def __init__(self, world: World, method: Method = Method.DEFAULT) -> None:
        _load_kernels(method)
        self._site = _Site(world, method)

    def plan(self, request: PlanRequest, cancelled: Callable[[], bool] = never) -> Plan:
        """A trajectory that the checker has passed.

        Raises Refused for a formula that can't be planned, Infeasible if no route exists, and
        TimedOut if the time limit passes, `cancelled` returns true, or the search gives up.
        """
        budget, site = Budget(request.time_limit, cancelled), self._site
        admit(request, site.world)
        if len(request.obstacles):
            site = _Site(site.world.with_obstacles(request.obstacles), site.method)
        return site.plan(request, budget)


def warm_up() -> None:
    """Compile every kernel and cache it on disk, or load it from there."""
    for method in Method:
        _load_kernels(method)


class _Site:
    """A world, set up for one method."""

    def __init__(self, world: World, method: Method) -> None:
        self.world, self.method = world, method
        self._floor, self._checker = Floor(world), Checker(world)
        self._obstacles = self._floor.lattice.signed_raster() if method is Method.PAPER else None

    def plan(self, request: PlanRequest, budget: Budget) -> Plan:
        floor = self._floor
        if HERE in map(touched_place, request.formula.places):
            floor = floor.with_here(request.here or request.start)
        job = Job(request, Mission.of(floor, request.formula, request.start, budget), self._checker)
        return job.by_search() if self._obstacles is None else job.by_paper(self._obstacles)


@cache
def _load_kernels(method: Method) -> None:
    """Plan once in a tiny world, which calls each kernel with the types that real plans use."""
    places = {name: Place(name, disc(1 + 0.3 * i, 0.5, 0.3)) for i, name in enumerate("abc")}
    world = World(Grid(np.zeros((20, 44), np.int8), 0.05, Pose(0, 0)), places, Pose(0.4, 0.5))
    with suppress(TimedOut):
        _Site(world, method).plan(
            PlanRequest(parse("F a & F b & F c"), world.start), Budget(math.inf)
        )
