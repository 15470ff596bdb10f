"""Refuses a reading that ignores a small word which turns the meaning round.

The tagger can be sure of itself and still miss "don't" in a sentence shaped like an order. These
checks only ever refuse: they give no command a meaning.
"""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from nl_translator_node.composer.phrases import GOALS
from nl_translator_node.roles import Role
from nl_translator_node.tokens import Token
from wayword_core.errors import Refused

NEGATORS = frozenset({"not", "never", "dont", "mustnt", "shouldnt", "neither"})
_MOTIONS = frozenset({"go", "come", "return", "drive", "head", "move", "travel", "visit", "enter"})
_BREAKS = frozenset({",", ".", "then", "but", "and", "so", "just"})
_ORDERINGS = frozenset({"before", "until", "till", "without", "unless", "except", "first", "yet"})
_PERMISSIONS = frozenset({"may", "can", "allowed", "permitted"})
_ORDERS = GOALS | {Role.PATROL, Role.SETTLE, Role.REPLY}
_DEADLINES = (Role.DEADLINE_OF_LAST, Role.DEADLINE_OF_NEXT)
_TRIGGERS = (Role.TRIGGERS_LAST, Role.TRIGGERS_NEXT)
_UPPER_BOUNDS = frozenset(
    {"within", "in", "by", "under", "less", "inside", "before", "most", "max", "more", "later"}
)
_LOWER_BOUNDS = frozenset({"sooner", "earlier", "least"})
_EARLIER_GOALS = frozenset({"first", "second", "third", "last", "previous", "other", "former"})


class _Spot(NamedTuple):
    """One token, with the words on each side, nearest first, and the roles before and after it."""

    word: str
    role: Role
    is_place: bool
    before: list[str]
    after: list[str]
    roles_before: list[Role]
    roles_after: list[Role]

    @property
    def rest_of_clause(self) -> list[str]:
        return list(takewhile(lambda word: word not in _BREAKS, self.after))


def raise_veto(tokens: Sequence[Token], labels: Sequence[str]) -> None:
    words, roles = [token.word for token in tokens], [*map(Role, labels)]
    for index, (word, role) in enumerate(zip(words, roles, strict=True)):
        if role is Role.NONE and word not in NEGATORS and word not in _PERMISSIONS:
            continue
        is_place, later = tokens[index].mention is not None, slice(index + 1, None)
        spot = _Spot(
            word, role, is_place, words[:index][::-1], words[later], roles[:index], roles[later]
        )
        for applies, reason in _VETOES:
            if applies(spot):
                raise Refused(reason)


def _negated_order(spot: _Spot) -> bool:
    """ "Don't go from the gym to the kitchen"; "go to the gym and don't come back"."""
    clause = [word for word in spot.rest_of_clause if word not in ("ever", "to")]
    if (
        spot.word not in NEGATORS
        or spot.before[:1] == ["why"]
        or not _MOTIONS.intersection(clause[:1])
    ):
        return False
    roles = spot.roles_after[: len(spot.rest_of_clause)]
    is_staying = "move" in clause or "out" in clause  # "and don't move from there"
    return not is_staying and _ORDERINGS.isdisjoint(clause) and not _ORDERS.isdisjoint(roles)


def _permission_as_order(spot: _Spot) -> bool:
    """ "Once you reach the lab you may go to the kitchen"; "if you get there you can go on"."""
    if spot.word not in _PERMISSIONS or spot.before[0] == "i":
        return False
    role = next((role for role in spot.roles_after if role is not Role.NONE), None)
    if spot.word == "can":  # "then you can go to the lab" is a polite order
        return role is Role.REPLY and spot.before[0] == "you"
    return role is Role.REPLY or (role is Role.GO and not GOALS.isdisjoint(spot.roles_before))


def _delay_as_deadline(spot: _Spot) -> bool:
    """ "After 30 seconds"; "no sooner than a minute"; "two minutes from now"."""
    if spot.role not in _DEADLINES:
        return False
    counts_from_now = spot.after[:1] == ["later"] or spot.after[:2] == ["from", "now"]
    is_a_moment = counts_from_now and _UPPER_BOUNDS.isdisjoint(spot.before[:3])
    return spot.before[0] == "after" or is_a_moment or not _LOWER_BOUNDS.isdisjoint(spot.before[:2])


def _deadline_for_a_round_trip(spot: _Spot) -> bool:
    """ "To the gym and back within two minutes"."""
    is_round_trip = spot.role is Role.BACK and (spot.before[0], spot.word) == ("and", "back")
    return is_round_trip and Role.DEADLINE_OF_LAST in spot.roles_after[: len(spot.rest_of_clause)]


def _one_place_for_a_kind(spot: _Spot) -> bool:
    """ "Any lab", where one of several labs is called just that."""
    is_quantified = spot.before[:1] in (["any"], ["every"], ["each"], ["non"])
    return spot.is_place and is_quantified and spot.role not in _TRIGGERS


def _between_two_goals(spot: _Spot) -> bool:
    """ "The kitchen after the gym but before the dock"."""
    if (
        not spot.is_place
        or spot.role not in GOALS
        or Role.REFERENCE in spot.roles_before + spot.roles_after + [spot.role]
    ):
        return False
    following = [word for word in spot.after[:3] if word not in (",", "but", "and")]
    is_joined = "but" in spot.after[:2] or "and" in spot.after[:1]
    is_place_next = following[1:2] != ["that"] and following[1:2] != [","]
    return is_joined and is_place_next and {spot.before[0], *following[:1]} == {"before", "after"}


def _earlier_goal_as_start(spot: _Spot) -> bool:
    """ "Then back to the first one"."""
    clause = spot.rest_of_clause
    is_the_start = "started" in clause or "were" in clause
    return spot.role is Role.BACK and not is_the_start and not _EARLIER_GOALS.isdisjoint(clause[:4])


def _later_ban_from_now(spot: _Spot) -> bool:
    """ "Go to the gym and avoid the rug afterwards"."""
    ends_so = spot.rest_of_clause in (
        ["afterwards"],
        ["afterward"],
        ["thereafter"],
        ["after", "that"],
    )
    return spot.role is Role.AVOID and ends_so and not GOALS.isdisjoint(spot.roles_before)


def _leaving_misread(spot: _Spot) -> bool:
    """ "Don't leave out the lab" is no order to stay, nor "don't go off the floor" a ban."""
    misreadings = [(Role.STAY, ["out", "leave"]), (Role.AVOID, ["off", "go"])]
    return (spot.role, spot.before[:2]) in misreadings


_VETOES: list[tuple[Callable[[_Spot], bool], str]] = [
    (_negated_order, "I can't tell what that forbids; name a place for me to keep out of"),
    (_permission_as_order, "I can't tell whether that is an order or only a permission"),
    (_delay_as_deadline, 'I can\'t start late; say "wait here for 30 seconds, then ..." instead'),
    (_deadline_for_a_round_trip, "a deadline can cover only one leg, so give each its own"),
    (_one_place_for_a_kind, "that may mean several places; name each of them"),
    (_between_two_goals, "I can't tell the order; name the places one after another"),
    (_earlier_goal_as_start, "I can't tell which place to go back to; name it"),
    (_later_ban_from_now, 'I can\'t tell when that ban starts; say "after that, never enter ..."'),
    (_leaving_misread, "I can't tell whether to visit that place, stay in it or avoid it"),
]
