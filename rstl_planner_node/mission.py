"""One planning problem, and the searches that can be run on it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rstl_planner_node.arrays import Floats
from rstl_planner_node.floor.access import nearest_cell
from rstl_planner_node.floor.course import Spot
from rstl_planner_node.floor.model import Floor
from rstl_planner_node.rewrites import without_errands
from rstl_planner_node.search.budget import Budget
from rstl_planner_node.search.patrol import may_need_a_lap, patrols
from rstl_planner_node.search.product import POLISH, Route, at_rest, cheapest
from rstl_planner_node.search.state import Labels, State
from rstl_planner_node.search.terrain import Terrain
from rstl_planner_node.search.timed import RESTING
from wayword_core.errors import Infeasible
from wayword_core.formula import Formula, Op, with_clearance
from wayword_core.geometry import Pose

_MANY = 6  # conjuncts


@dataclass(frozen=True, eq=False)
class Mission:
    """`formula` is in normal form, with the body's clearance from prohibitions spelt out."""

    floor: Floor
    formula: Formula
    start: Spot
    budget: Budget
    polish: int = POLISH

    @staticmethod
    def of(
        floor: Floor, formula: Formula, start: Pose, budget: Budget, polish: int = POLISH
    ) -> "Mission":
        """Raises Infeasible if the robot can't move from where it stands."""
        formula, world, (x, y, _) = with_clearance(formula), floor.world, start
        labels = floor.labels_at(start, formula.places)
        if (cell := nearest_cell(floor, start, labels, formula.places)) is not None:
            return Mission(floor, formula, Spot(start, cell), budget, polish)
        if world.keepout and world.keepout.clearance(x, y) <= world.robot.radius:
            raise Infeasible("the robot is in a keep-out zone, and must be moved out of it")
        raise Infeasible(f"the robot has no room to move at ({x:.2f}, {y:.2f}) on the map")

    @property
    def origin(self) -> int:
        return self.floor.roadmap.node_at.item(*self.start.cell)

    @property
    def slow_places(self) -> Labels:
        """Those worth going round, because they have a speed limit and time matters."""
        world = self.floor.world
        limits = {name: place.max_speed for name, place in world.places.items() if place.max_speed}
        slow = (name for name, limit in limits.items() if limit < world.robot.max_speed)
        return frozenset(slow if self.formula.is_timed else ())

    def terrain(self, formula: Formula, tolls: Floats | None = None) -> Terrain:
        """By default, costs are metres, or seconds if the mission is timed."""
        if tolls is None:
            tolls = self.floor.seconds if self.formula.is_timed else self.floor.metres
            tolls = tolls * self.floor.cramp
        return Terrain(self.floor.roadmap, formula.places, self.budget, tolls)

    def labels(self, pose: Pose, formula: Formula) -> Labels:
        return self.floor.labels_at(pose, formula.places - {RESTING})

    def first_state(self, formula: Formula) -> State:
        return State(formula).after(self.labels(self.start.pose, formula))

    def routes(self, terrain: Terrain, formula: Formula) -> Iterator[Route]:
        """For an untimed formula: the cheapest route that ends, or failing that, patrols."""
        if (state := self.first_state(formula)).is_dead:
            return
        # To fail is to try every order of the errands, so first try without them.
        rest = without_errands(formula) if len(formula.operands_of(Op.AND)) > _MANY else formula
        if rest != formula and not self.is_possible(rest):
            return
        if route := cheapest(terrain, state, [self.origin], at_rest(terrain), self.polish):
            yield route
        elif may_need_a_lap(formula):
            yield from patrols(terrain, state, self.origin)

    def is_possible(self, formula: Formula) -> bool:
        return any(self.routes(self.terrain(formula), formula))
