"""Places that the operator names, or forgets, while the robot runs."""

import re

from pydantic import ValidationError

from executor_node.context import Context
from wayword_core.errors import InputError, Refused
from wayword_core.formula import HERE, the
from wayword_core.geometry import Pose
from wayword_core.phrases import control_phrase
from wayword_core.world import Place, proposition_of
from wayword_core.world.schema import PlaceSection
from wayword_core.world.taught import TaughtStore

_SPOT_MARGIN = 0.3  # metres beyond the body, for a place named where the robot stands
_CORNERS_LAST = 300.0  # seconds after the last click; older corners were for something else
_MAX_CORNERS = 200
_MAX_NAME = 60  # characters
# "Mark this area as off limits" must not pass for a name, and so forbid nothing.
_NOT_JUST_A_NAME = re.compile(
    r"[,;:!?]|\b(?:go|come|visit|then|but|avoid\w*|never|not|no|dont|stay|keep|enter|is|are|if"
    r"|limits|bounds|forbidden|prohibited|restricted|banned|blocked|closed|unsafe|dangerous)\b"
    r"|\band (?:\w+ (?:the|to|at|for|back|here|there|home)|wait|patrol|return|stop|leave|move)\b"
)


class Naming:
    """`corners` were clicked for the next place. Every change is stored, or raises Refused."""

    def __init__(self, context: Context, store: TaughtStore | None) -> None:
        self._context, self._store = context, store
        self._corners: list[tuple[float, float]] = []
        self._clicked_at = 0.0
        self._version: object = None

    @property
    def corners(self) -> tuple[tuple[float, float], ...]:
        is_recent = self._context.clock.steady() < self._clicked_at + _CORNERS_LAST
        return tuple(self._corners) if is_recent else ()

    def add_corner(self, x: float, y: float) -> None:
        self._corners = [*self.corners[: _MAX_CORNERS - 1], (x, y)]
        self._clicked_at = self._context.clock.steady()
        advice = (
            "click more, or say 'call this area ...'"
            if len(self._corners) > 2
            else "click the next"
        )
        self._context.say(f"Corner {len(self._corners)}; {advice}.")

    def drop_corners(self) -> None:
        self._corners = []

    def name(self, name: str) -> str:
        """Names the clicked polygon, or else where the robot stands; returns the reply."""
        self._require_usable(name)
        corners, self._corners = self.corners, []
        section = self._polygon(corners) if corners else self._spot()
        try:
            self._writable().add_place(name, section)
        except InputError as error:
            raise Refused(str(error)) from error
        self.refresh()
        return f'OK: {"that area" if corners else "this place"} is now called "{name}".'

    def forget(self, place: Place, in_use: frozenset[str]) -> str:
        """`in_use` are the propositions of the missions; returns the reply."""
        if not place.taught:
            raise Refused(f"{the(place.name)} is in the world file; remove it there")
        for rule in self._context.rulebook.rules:
            if place.proposition in rule.formula.places:
                raise Refused(f"the standing rule {rule} names {the(place.name)}")
        if place.proposition in in_use:
            raise Refused(f"a command that I am working on names {the(place.name)}")
        try:
            self._writable().remove_place(place.name)
        except InputError as error:
            raise Refused(str(error)) from error
        self.refresh()
        return f"OK: I have forgotten {the(place.name)}."

    def refresh(self) -> None:
        """Takes up whatever has been taught since the last call, also by other processes."""
        if self._store is None or (version := self._store.version()) == self._version:
            return
        self._version = version
        try:
            self._context.world = self._store.applied_to(self._context.world)
        except InputError as error:
            self._context.say(f"I keep the places that I had: {error}.")
            return
        self._context.rulebook.set_world(self._context.world)

    def _writable(self) -> TaughtStore:
        if self._store is None:
            raise Refused("this run keeps nothing, so places can't be taught in it")
        return self._store

    def _require_usable(self, name: str) -> None:
        proposition = proposition_of(name)
        if len(name) > _MAX_NAME or _NOT_JUST_A_NAME.search(name.lower().replace("'", "")):
            raise Refused(
                f"{name[:_MAX_NAME]!r} sounds like more than a name; name the place first, then"
                " tell me what to do about it"
            )
        if proposition in ("", HERE, "the") or control_phrase(name) or not name.isprintable():
            raise Refused(f"a place can't be called {name!r}")
        if taken := self._context.world.place_called(name):
            raise Refused(
                f"that already names {the(taken.name)}; forget it first, or choose another"
            )

    def _spot(self) -> PlaceSection:
        senses = self._context.senses
        if senses.pose is None or senses.pose_problem:
            raise Refused(f"I don't know where I am: {senses.pose_problem}")
        x, y, yaw = Pose(*(round(value, 3) for value in senses.pose))
        radius = round(self._context.world.robot.radius + _SPOT_MARGIN, 3)
        return PlaceSection(circle=(x, y, radius), pose=(x, y, yaw))

    @staticmethod
    def _polygon(corners: tuple[tuple[float, float], ...]) -> PlaceSection:
        try:
            return PlaceSection(polygon=[(round(x, 3), round(y, 3)) for x, y in corners])
        except ValidationError as error:
            raise Refused(
                "an area needs three corners or more, in order round its edge; I have dropped those"
                " that were clicked, so start again"
            ) from error
