"""What the search hands to refinement."""

from dataclasses import dataclass

from rstl_planner_node.floor.course import Course, Spot, lay_out
from rstl_planner_node.mission import Mission
from rstl_planner_node.rewrites import wanted
from rstl_planner_node.search.product import Route
from rstl_planner_node.search.state import Labels
from rstl_planner_node.search.terrain import Terrain
from wayword_core.formula import Formula


@dataclass(frozen=True, eq=False)
class Sketch:
    """A route, and the untimed formula that it satisfies and that refinement must keep."""

    mission: Mission
    terrain: Terrain
    formula: Formula
    route: Route
    end: Spot | None = None
    note: str = ""

    def reached(self, position: int) -> Labels:
        """The wanted labels that begin to hold at a position on the route."""
        before, now = map(self.terrain.labels, self.route.nodes[position - 1 : position + 1])
        return (now - before) & wanted(self.formula)

    def course(self, taut: bool = True) -> Course:
        floor, start, slow = self.mission.floor, self.mission.start, self.mission.slow_places
        return lay_out(floor, self.terrain, self.route, start, self.end, taut, slow)
