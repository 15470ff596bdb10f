"""One request's way from candidate paths to a plan that the checker has passed."""

from collections.abc import Iterable
from contextlib import suppress

from rstl_planner_node.alternatives import is_distinct, other_sketches
from rstl_planner_node.arrays import Floats
from rstl_planner_node.candidates import candidates
from rstl_planner_node.deadlines import missed_deadline
from rstl_planner_node.escape import ways_out
from rstl_planner_node.mission import Mission
from rstl_planner_node.objective import CLOSE, ROOMY
from rstl_planner_node.paper import STARTS, paper_paths, paper_score
from rstl_planner_node.reasons import why_impossible
from rstl_planner_node.refinement import Path, refined, unrefined
from rstl_planner_node.retiming import drives, with_headroom
from rstl_planner_node.rewrites import untimed, with_slack
from rstl_planner_node.rstl.fields import Raster
from rstl_planner_node.search.patrol import may_be_missed
from rstl_planner_node.sketch import Sketch
from rstl_planner_node.waits import with_waits
from wayword_core.contracts import Plan, PlanRequest
from wayword_core.errors import Infeasible, TimedOut
from wayword_core.formula import excused, the, touched_place
from wayword_core.trajectory import Checker, Trajectory


class Job:
    def __init__(self, request: PlanRequest, mission: Mission, checker: Checker) -> None:
        self._request, self._mission, self._checker = request, mission, checker
        world, (x, y, _) = mission.floor.world, request.start
        self._excused = excused(mission.formula, world.labels_at(x, y, mission.formula.places))
        self._lead_in: Floats | None = None  # the way out of a forbidden start
        self._first_fault = ""

    def by_search(self) -> Plan:
        remainders = []
        for lead_in, mission in self._openings():
            self._lead_in = lead_in
            remainders.append(mission)
            for tried, sketch in enumerate(candidates(mission)):
                if trajectory := self._realised(sketch):
                    return self._plan(trajectory, self._others(sketch, trajectory), sketch.note)
                if not tried and mission.formula.is_timed:
                    _raise_if_late(mission)
        raise self._failure(remainders)

    def by_paper(self, obstacles: Raster) -> Plan:
        for lead_in, mission in self._openings():
            self._lead_in = lead_in
            if valid := [*filter(None, map(self._verified, paper_paths(mission, obstacles)))]:
                return self._plan(valid[0], valid[1:])
        raise TimedOut(f"the paper's method found no valid path from {STARTS} random starts")

    def _openings(self) -> Iterable[tuple[Floats | None, Mission]]:
        return ways_out(self._mission, self._excused) if self._excused else [(None, self._mission)]

    def _realised(self, sketch: Sketch) -> Trajectory | None:
        """Each attempt has less comfort than the last."""
        formula, roomy = self._request.formula, refined(sketch, ROOMY)
        easy = self._verified(roomy)
        if not formula.is_timed:
            return (
                easy or self._verified(refined(sketch, CLOSE)) or self._verified(unrefined(sketch))
            )
        if easy and self._checker.satisfies(
            easy, with_slack(self._mission.formula), self._request.here
        ):
            return easy
        return (
            self._verified(roomy, hurried=True)
            or easy
            or self._verified(refined(sketch, CLOSE), hurried=True)
            or self._verified(unrefined(sketch))
        )

    def _verified(self, path: Path, hurried: bool = False) -> Trajectory | None:
        mission, request = self._mission, self._request
        mission.budget.check()
        if self._lead_in is not None:
            path = path.after(self._lead_in)
        robot = with_headroom(mission.floor.world.robot, hurried)
        trajectory = with_waits(mission, *drives(mission.floor, path, request.start.yaw, robot))
        if faults := self._checker.faults(trajectory, request.formula, request.here):
            self._first_fault = self._first_fault or faults[0]
            return None
        return trajectory

    def _others(self, sketch: Sketch, chosen: Trajectory) -> list[Trajectory]:
        found = [chosen]
        with suppress(TimedOut):  # they are only for display
            for other in other_sketches(sketch):
                trajectory = self._verified(refined(other, ROOMY))
                if trajectory and is_distinct(trajectory, found):
                    found.append(trajectory)
        return found[1:]

    def _plan(self, trajectory: Trajectory, others: list[Trajectory], note: str = "") -> Plan:
        floor = self._mission.floor
        if left := sorted({touched_place(name) for name in self._excused}):
            names = " and ".join(the(floor.world.names[name]) for name in left)
            note = f"I am in {names}, where I must not be, so I will leave first. {note}".strip()
        log_odds = paper_score(floor, self._request.formula, trajectory)
        return Plan(trajectory, tuple(others), log_odds, note)

    def _failure(self, remainders: list[Mission]) -> Infeasible | TimedOut:
        if self._first_fault and self._mission.formula.is_timed:
            return TimedOut("I found no route that keeps to those times; try allowing longer")
        if self._first_fault:
            return TimedOut(f"no route that I found passed its check: {self._first_fault}")
        if not remainders:
            return Infeasible("I am in a forbidden place, and every way out breaks another rule")
        mission, formula = remainders[0], untimed(remainders[0].formula)
        if may_be_missed(mission.terrain(formula), mission.first_state(formula), mission.origin):
            return TimedOut("I found no patrol that satisfies that")
        return Infeasible(why_impossible(mission, formula))


def _raise_if_late(mission: Mission) -> None:
    if reason := missed_deadline(mission):
        raise Infeasible(reason)
