"""Everything that is known and worth showing, gathered as it arrives."""

from collections import deque
from dataclasses import replace

from wayword_core.contracts import Plan, Translation
from wayword_core.formula import TRUE
from wayword_core.geometry import Pose
from wayword_core.state import Activity, State
from wayword_core.world import World

_TRAIL_SPACING = 0.08  # metres
_TRAIL_POINTS = 4000


class View:
    """`trail` and `visited` cover the present mission, or else the last."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.state = State()
        self.plan: Plan | None = None
        self.pose: Pose | None = None
        self.trail: deque[Pose] = deque(maxlen=_TRAIL_POINTS)
        self.visited: frozenset[str] = frozenset()
        self._placed = world

    @property
    def world_with_here(self) -> World:
        return self._placed

    def show_state(self, state: State) -> None:
        if state.mission_number != self.state.mission_number:
            self.trail = deque([self.pose] if self.pose else [], maxlen=_TRAIL_POINTS)
            self.visited = frozenset()
            self._placed = self.world.with_here(state.here) if state.here else self.world
        self.state = state
        self._note_visits()

    def show_refusal(self, understood: Translation | None, reason: str) -> None:
        formula, readback = (
            (understood.formula, understood.readback) if understood else (TRUE, "refused")
        )
        refused = replace(self.state, formula=formula, remaining=formula, readback=readback)
        self.state = replace(refused, problem=reason)

    def show_pose(self, pose: Pose) -> None:
        self.pose = pose
        has_moved = not self.trail or self.trail[-1].distance_to(pose) >= _TRAIL_SPACING
        if has_moved and self.state.activity is not Activity.STARTING:
            self.trail.append(pose)
        self._note_visits()

    def _note_visits(self) -> None:
        if self.pose:
            goals = self.state.formula.places & self._placed.places.keys()
            self.visited |= self._placed.labels_at(self.pose.x, self.pose.y, goals)
