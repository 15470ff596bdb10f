"""The goals of a mission in the order of driving, with their waits, deadlines and detours."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import prod

from nl_translator_node.composer.phrases import GOALS, Phrase, misplaced, nearest, words_between
from nl_translator_node.roles import ORDER_ROLES, Role, insertion_point
from nl_translator_node.tokens import Token
from wayword_core.errors import Refused
from wayword_core.formula import (
    HERE,
    TRUE,
    Formula,
    Window,
    all_of,
    always,
    any_of,
    eventually,
    place,
    until,
)

MAX_STEPS = 40
_MAX_BRANCHES = 64  # each any-order group repeats everything after it in the formula
_WAYPOINTS = frozenset({Role.VIA, Role.THROUGH})
_DESTINATIONS = GOALS - _WAYPOINTS
_CLAUSE_BREAKS = frozenset({",", ".", "then", "and", "before", "after", ">"})
_FOR_EVER = Window()
MODIFIERS = frozenset(
    {
        Role.AVOID_ON_LAST_LEG,
        Role.AVOID_ON_NEXT_LEG,
        Role.STAY_ON_LAST_LEG,
        Role.DEADLINE_OF_LAST,
        Role.DEADLINE_OF_NEXT,
        Role.WAIT_AT_LAST,
        Role.WAIT_AT_NEXT,
        Role.WAIT_AT_EACH,
        Role.SETTLE,
    }
)


@dataclass(eq=False)
class _Goal:
    spot: Formula
    deadline: Window | None = None
    stay: Window | None = None


@dataclass(eq=False)
class _Leg:
    """The drive through `waypoints`, in order, to `goals`, in any order."""

    goals: list[_Goal]
    waypoints: list[_Goal] = field(default_factory=list)
    kept: list[Formula] = field(default_factory=list)


_Step = tuple[list[_Goal], Formula]  # goals in any order, and what must hold on the way


class Itinerary:
    """Reads the phrases with roles in GOALS and MODIFIERS."""

    def __init__(self, phrases: Sequence[Phrase], tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._legs: list[_Leg] = []
        self._placed: dict[Phrase, tuple[_Leg, _Goal]] = {}
        self._cursor = 0
        for index, phrase in enumerate(phrases):
            if phrase.role in _DESTINATIONS:
                previous = phrases[index - 1] if index else None
                self._add_destination(phrase, previous, self._is_split(phrases, index))
        for index, phrase in enumerate(phrases):
            if phrase.role in _WAYPOINTS:
                self._add_waypoint(phrase, phrases[:index][::-1], phrases[index + 1 :])
        for index, phrase in enumerate(phrases):
            if phrase.role in MODIFIERS:
                self._modify(phrase, phrases[:index][::-1], phrases[index + 1 :])

    @property
    def spots(self) -> list[Formula]:
        """Every goal, in the order of driving."""
        return [goal.spot for leg in self._legs for goal in leg.waypoints + leg.goals]

    @property
    def ends_at_rest(self) -> bool:
        return any(goal.stay == _FOR_EVER for _, goal in self._placed.values())

    def formula(self, is_all: bool) -> Formula:
        """If this `is_all` the driving and it has one leg, that leg's limits hold for ever."""
        throughout = is_all and len(self._legs) == 1
        steps = [
            (goals, TRUE if throughout else all_of(leg.kept))
            for leg in self._legs
            for goals in [*([waypoint] for waypoint in leg.waypoints), leg.goals]
        ]
        if len(steps) > MAX_STEPS or prod(len(goals) for goals, _ in steps) > _MAX_BRANCHES:
            raise Refused("that is too many steps for one command; give it in parts")
        rest = TRUE
        for goals, kept in reversed(_without_echoes(steps)):
            rest = all_of(_reach(goal, kept, rest) for goal in goals)
        return all_of([rest, *map(always, self._legs[0].kept if throughout else [])])

    def _is_split(self, phrases: Sequence[Phrase], index: int) -> bool:
        """Whether, as in "A, A, but before that B", the next goal goes in ahead of this one."""
        if not 0 < index < len(phrases) - 1 or phrases[index + 1].role is not Role.BEFORE:
            return False
        lead_in = words_between(self._tokens, phrases[index - 1], phrases[index])
        return lead_in.isdisjoint({"before", "prior"})

    def _add_destination(self, phrase: Phrase, previous: Phrase | None, is_split: bool) -> None:
        goal = _Goal(phrase.spots[0])
        leg = self._legs[self._cursor] if self._legs else None
        role = Role.GO if phrase.role in (Role.BACK, Role.REFERENCE) else phrase.role
        last_spots = [other.spot for last in self._legs[-1:] for other in last.goals]
        same = [pair for pair in self._placed.values() if pair[1].spot == goal.spot]
        if phrase.role is Role.REFERENCE and same:
            leg, goal = same[0]
            if len(leg.goals) > 1 or any(other is not goal for _, other in same):
                raise misplaced(phrase)
            self._cursor = self._legs.index(leg)
        elif leg and role is Role.AND:
            if previous is None or previous.role in _WAYPOINTS:
                raise misplaced(phrase)
            leg.goals.append(goal)
        elif role not in ORDER_ROLES or (leg is None and role in (Role.BEFORE, Role.NEXT)):
            raise misplaced(phrase)
        elif role is Role.GO and last_spots == [goal.spot] and not is_split:
            # "Go to the lab. Once you are in the lab, ..." is one visit.
            self._cursor = len(self._legs) - 1
            leg = self._legs[-1]
            goal = leg.goals[0]
        else:
            self._cursor = insertion_point(role, self._cursor, len(self._legs))
            leg = _Leg([goal])
            self._legs.insert(self._cursor, leg)
        self._placed[phrase] = leg, goal

    def _add_waypoint(
        self, phrase: Phrase, earlier: Sequence[Phrase], later: Sequence[Phrase]
    ) -> None:
        towards = nearest(earlier if phrase.role is Role.VIA else later, _DESTINATIONS, phrase)
        leg, goal = self._placed[towards][0], _Goal(phrase.spots[0])
        leg.waypoints.append(goal)
        self._placed[phrase] = leg, goal

    def _modify(self, phrase: Phrase, earlier: Sequence[Phrase], later: Sequence[Phrase]) -> None:
        role = phrase.role
        if role is Role.SETTLE:
            self._settle(phrase, earlier, later)
        elif role is Role.WAIT_AT_EACH:
            nearest(earlier, GOALS, phrase)
            for _, goal in self._placed.values():
                if goal.spot.name != HERE:
                    goal.stay = Window(0, phrase.seconds)
        elif role is Role.WAIT_AT_LAST and not any(other.role in GOALS for other in earlier):
            self._legs.insert(0, _Leg([_Goal(place(HERE), stay=Window(0, phrase.seconds))]))
        else:
            side = later if role.value.endswith(">") else earlier
            is_wait = role in (Role.WAIT_AT_LAST, Role.WAIT_AT_NEXT)
            # "Go to the lab via the hall and wait there" waits in the lab.
            is_adjacent = is_wait and side and side[0].role in _WAYPOINTS and (
                side is later or "there" not in words_between(self._tokens, side[0], phrase)
            )  # fmt: skip
            target = nearest(side, GOALS if is_adjacent else _DESTINATIONS, phrase)
            self._apply(phrase, *self._placed[target], is_wait)

    def _apply(self, phrase: Phrase, leg: _Leg, goal: _Goal, is_wait: bool) -> None:
        window = Window(0, phrase.seconds)
        if phrase.role is Role.STAY_ON_LAST_LEG:
            leg.kept.append(any_of(phrase.spots))
        elif phrase.spots:
            leg.kept += [~option for option in options(phrase.spots)]
        elif is_wait:
            named_before = leg.goals[: leg.goals.index(goal)] if goal in leg.goals else []
            if goal.stay or not all(other.stay for other in named_before):
                raise misplaced(phrase)
            goal.stay = window
        elif leg.waypoints:
            raise Refused("a deadline can cover only one leg, so give each stop its own")
        else:
            split = leg.goals.index(goal)
            looks_back = phrase.role is Role.DEADLINE_OF_LAST
            if goal.deadline and looks_back:
                raise misplaced(phrase)
            for other in leg.goals[: split + 1] if looks_back else leg.goals[split:]:
                other.deadline = other.deadline if looks_back and other.deadline else window

    def _settle(self, phrase: Phrase, earlier: Sequence[Phrase], later: Sequence[Phrase]) -> None:
        leads = later and not words_between(self._tokens, phrase, later[0]) & _CLAUSE_BREAKS
        side = later if leads and later[0].role in _DESTINATIONS else earlier
        leg, goal = self._placed[nearest(side, _DESTINATIONS, phrase)]
        if leg is not self._legs[-1]:
            raise Refused('I need to know how long to wait, as in "wait there for 10 seconds"')
        if len(leg.goals) > 1 or goal.stay not in (None, _FOR_EVER):
            raise misplaced(phrase)
        goal.stay = _FOR_EVER


def options(spots: Sequence[Formula]) -> list[Formula]:
    """Each single place in the list: "avoid A or B" forbids both."""
    return [option for spot in spots for option in spot.args or (spot,)]


def _without_echoes(steps: list[_Step]) -> list[_Step]:
    """Drops a plain goal that the step before or after it reaches anyway.

    "Visit A and B, but B first" is just B, then A.
    """
    kept_steps: list[_Step] = []
    for index, (goals, kept) in enumerate(steps):
        neighbours = [other for other, _ in kept_steps[-1:] + steps[index + 1 : index + 2]]
        reached = {other[0].spot for other in neighbours if len(other) == 1}
        is_free = kept == TRUE and not any(goal.deadline or goal.stay for goal in goals)
        is_free &= all(not g.deadline and k == TRUE for gs, k in steps[index:] for g in gs)
        needed = [goal for goal in goals if not (is_free and goal.spot in reached)]
        if needed:
            kept_steps.append((needed, kept))
    return kept_steps


def _reach(goal: _Goal, kept: Formula, rest: Formula) -> Formula:
    arrival = goal.spot if goal.stay is None else always(goal.spot, goal.stay)
    if rest is not TRUE:
        arrival &= rest
    return (
        eventually(arrival, goal.deadline) if kept == TRUE else until(kept, arrival, goal.deadline)
    )
