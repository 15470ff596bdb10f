"""The reason to give when the tagger objects to some words."""

from collections.abc import Sequence

from nl_translator_node.places import PlaceMatcher
from nl_translator_node.roles import OBJECTIONS, Role
from nl_translator_node.tokens import Token, quote
from wayword_core.errors import Refused

NOT_A_COMMAND = "that doesn't sound like a command for me; say where to go or what to avoid"
_REASONS = {
    Role.ACTION: 'I can\'t do "{}": I only drive to places, keep out of them and wait',
    Role.CONDITION: 'I can\'t observe "{}": I only know which place I am in',
    Role.MANNER: 'I can\'t honour "{}": I only follow places, their order, waits and deadlines',
    Role.CORRECTION: 'I\'m not sure what you want after "{}"; please say the whole command again',
    Role.UNCLEAR: 'I didn\'t understand "{}"; please put it another way',
    Role.CHAT: NOT_A_COMMAND,
}
_ARTICLES = ("the", "a", "an")


def raise_objection(tokens: Sequence[Token], roles: Sequence[Role], places: PlaceMatcher) -> None:
    """Refuses, quoting the first run of words with an objection, if there is any."""
    start = next((index for index, role in enumerate(roles) if role in OBJECTIONS), None)
    if start is None:
        return
    end = start
    while end < len(roles) and roles[end] in OBJECTIONS:
        end += 1
    found = roles[start:end]
    role = max(found, key=found.count)
    if role is not Role.UNKNOWN_PLACE:
        raise Refused(_REASONS[role].format(quote(tokens[start:end])))
    # "Upstairs" or "3" is unknown only together with the name beside it.
    start -= tokens[start - 1].mention is not None
    end += end < len(tokens) and tokens[end].mention is not None
    start += tokens[start].word in _ARTICLES and end - start > 1
    raise places.unknown(quote(tokens[start:end]))
