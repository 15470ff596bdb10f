"""The labels that the shipped tagger gives to tokens. Each value is its name in the corpus."""

from enum import Enum


class Role(str, Enum):
    """`<` points at the place named before the token and `>` at the one after it."""

    NONE = "none"
    EXTEND = "extend"  # on the start token: add to the mission in progress

    GO = "go"  # after all goals so far
    AND = "and"  # in any order with the previous goal
    OR = "or"  # an alternative to the previous place, whatever its role
    BEFORE = "before"  # just before the previous goal
    FIRST = "first"  # before all goals so far
    NEXT = "next"  # just after the previous goal
    REFERENCE = "ref"  # names a goal again, so that BEFORE or NEXT can start from it
    VIA = "via"  # on the way to the previous goal
    THROUGH = "thru"  # on the way to the next goal
    PATROL = "patrol"
    BACK = "back"  # on a word: return to the starting point
    ROUND_TRIP = "trip"  # on a word ahead of the goals: return to the starting point at the end
    SETTLE = "settle"  # on a word: stay at the last goal

    AVOID = "avoid"
    AVOID_ON_LAST_LEG = "avoid<"
    AVOID_ON_NEXT_LEG = "avoid>"
    AVOID_AFTERWARDS = "avoid+"
    STAY = "stay"
    STAY_ON_LAST_LEG = "stay<"
    ENDS_LAST = "until<"
    ENDS_NEXT = "until>"
    TRIGGERS_LAST = "when<"
    TRIGGERS_NEXT = "when>"
    REPLY = "reply"  # the goal of a "whenever" rule
    LIFT_AVOID = "lift"
    LIFT_STAY = "unstay"
    LIFT_REPLY = "unreply"

    DEADLINE_OF_LAST = "within<"
    DEADLINE_OF_NEXT = "within>"
    WAIT_AT_LAST = "for<"
    WAIT_AT_NEXT = "for>"
    WAIT_AT_EACH = "each"
    BAN_OF_LAST = "ban<"  # how long a prohibition lasts
    BAN_OF_NEXT = "ban>"

    UNKNOWN_PLACE = "place"
    ACTION = "action"
    CONDITION = "condition"
    MANNER = "manner"
    CORRECTION = "fix"
    CHAT = "chat"
    UNCLEAR = "other"


OBJECTIONS = frozenset(
    {
        Role.UNKNOWN_PLACE,
        Role.ACTION,
        Role.CONDITION,
        Role.MANNER,
        Role.CORRECTION,
        Role.CHAT,
        Role.UNCLEAR,
    }
)
DURATION_ROLES = frozenset(
    {
        Role.DEADLINE_OF_LAST,
        Role.DEADLINE_OF_NEXT,
        Role.WAIT_AT_LAST,
        Role.WAIT_AT_NEXT,
        Role.WAIT_AT_EACH,
        Role.BAN_OF_LAST,
        Role.BAN_OF_NEXT,
    }
)
WORD_ROLES = frozenset({Role.BACK, Role.ROUND_TRIP, Role.SETTLE, Role.ENDS_LAST})
PLACE_ROLES = frozenset(Role) - OBJECTIONS - DURATION_ROLES - WORD_ROLES - {Role.NONE, Role.EXTEND}
PLACE_ROLES |= {Role.ENDS_LAST}
ORDER_ROLES = (Role.GO, Role.BEFORE, Role.FIRST, Role.NEXT)


def insertion_point(role: Role, previous: int, count: int) -> int:
    """Where a goal with one of the ORDER_ROLES goes among `count`, the last named at `previous`."""
    if role is Role.GO:
        return count
    return 0 if role is Role.FIRST else min(count, previous + (role is Role.NEXT))
