"""Groups tagged tokens into phrases: a role, with the places and times that belong to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from nl_translator_node.places import PlaceMatcher
from nl_translator_node.roles import DURATION_ROLES, PLACE_ROLES, WORD_ROLES, Role
from nl_translator_node.tokens import Token, quote
from wayword_core.errors import Refused
from wayword_core.formula import HERE, Formula, place

GOALS = frozenset(
    {Role.GO, Role.AND, Role.BEFORE, Role.FIRST, Role.NEXT, Role.VIA, Role.THROUGH, Role.BACK}
    | {Role.REFERENCE}
)
_LIST_WORDS = frozenset(
    {",", "/", "and", "or", "nor", "the", "as", "well", "plus", "also", "both", "either", "of"}
    | {"to", "in", "into", "from", "through"}
)
_MAX_SECONDS = 7 * 24 * 3600


@dataclass(eq=False)
class Phrase:
    """`spots` lists places; each may be a choice. Times are in seconds."""

    role: Role
    start: int
    end: int
    said: str
    spots: list[Formula] = field(default_factory=list)
    seconds: float = 0.0


def misplaced(phrase: Phrase) -> Refused:
    return Refused(
        f'I can\'t tell how "{phrase.said}" fits with the rest; try shorter, separate steps'
    )


def nearest(phrases: Iterable[Phrase], roles: frozenset[Role], asking: Phrase) -> Phrase:
    """The first phrase with one of the roles, which `asking` can't do without."""
    for phrase in phrases:
        if phrase.role in roles:
            return phrase
    raise misplaced(asking)


def words_between(tokens: Sequence[Token], left: Phrase, right: Phrase) -> set[str]:
    return {token.word for token in tokens[left.end : right.start]}


def find_phrases(
    tokens: Sequence[Token], roles: Sequence[Role], places: PlaceMatcher
) -> list[Phrase]:
    phrases: list[Phrase] = []
    for index in range(1, len(tokens)):
        token, role = tokens[index], roles[index]
        is_slot = token.mention is not None or token.seconds is not None
        if role is Role.NONE and (token.optional or not is_slot):
            continue
        phrase = Phrase(role, index, index + 1, token.said)
        if token.mention and role in PLACE_ROLES:
            phrase.spots.append(place(places.proposition(token.mention, token.said)))
        elif token.seconds is not None and role in DURATION_ROLES:
            if not 0 < token.seconds <= _MAX_SECONDS:
                raise Refused(f'I can\'t plan with a time of "{token.said}"')
            phrase.seconds = token.seconds
        elif role in WORD_ROLES and (token.optional or not is_slot):
            phrase.spots += [place(HERE)] * (role in (Role.BACK, Role.ROUND_TRIP))
        elif role in PLACE_ROLES and not is_slot:
            raise places.unknown(token.said)
        else:
            raise misplaced(phrase)
        if phrases and _merged(phrases[-1], phrase, tokens):
            phrases[-1].end = phrase.end
            phrases[-1].said = quote(tokens[phrases[-1].start : phrase.end])
        else:
            phrases.append(phrase)
    for trip in [phrase for phrase in phrases if phrase.role is Role.ROUND_TRIP]:
        phrases.remove(trip)
        phrases.append(replace(trip, role=Role.BACK, start=len(tokens), end=len(tokens)))
    return phrases


def _merged(last: Phrase, new: Phrase, tokens: Sequence[Token]) -> bool:
    """Adds `new` to `last` if it only continues it."""
    if new.role is Role.OR:
        if not last.spots or len(last.spots) > 1 or last.role is Role.BACK:
            raise misplaced(new)
        last.spots[-1] |= new.spots[0]
        return True
    if new.role is last.role and new.role in (Role.BACK, Role.SETTLE):
        return True
    if last.role in GOALS or not (last.spots and new.spots):
        return False
    continues = new.role in (last.role, Role.AND)
    if continues and words_between(tokens, last, new) <= _LIST_WORDS:
        last.spots += new.spots
        return True
    return False
