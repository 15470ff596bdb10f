"""Turns an expanded corpus line into tokens and their labels."""

import re
from functools import lru_cache

from nl_translator_node.name_variants import Fit
from nl_translator_node.places import Mention, PlaceMatcher, names_from_propositions
from nl_translator_node.roles import DURATION_ROLES, OBJECTIONS, Role
from nl_translator_node.tokens import DURATION, PLACE, Token, framed, to_tokens
from nl_translator_node.training.fit_tagger import Tagged
from nl_translator_node.words import PUNCTUATION, split_words
from wayword_core.errors import InputError

SLOT = re.compile(r"\{([^{}]*)\}")
_TAGGED = re.compile(r"\[([^\[\]]*):([^\[\]:]*)\]")
_ROLES = {role.value: role for role in Role} | {"other_time": Role.UNCLEAR}
_MOST_SLOTS = 200
_PLACES = [f"p{number}" for number in range(_MOST_SLOTS)]
_PLACE_TOKENS = [Token(PLACE, name, Mention(0, 0, (name,), Fit.EXACT)) for name in _PLACES]

Pairs = list[tuple[Token, Role]]


def slot_places() -> PlaceMatcher:
    """The places that the slots stand for: p0, p1 and so on, from left to right."""
    return PlaceMatcher(names_from_propositions(_PLACES), ())


def read_markup(text: str) -> Pairs:
    pairs: Pairs = []
    pieces = _TAGGED.split(text)  # plain text, tagged text, its tag, plain text...
    tags = [tag for inner in pieces[2::3] for tag in ("none", inner)] + ["none"]
    spans = [piece for index, piece in enumerate(pieces) if index % 3 != 2]
    places = iter(_PLACE_TOKENS)
    for span, tag in zip(spans, tags, strict=True):
        outer = _role(tag, text)
        for index, piece in enumerate(SLOT.split(span)):
            if index % 2 == 0:
                pairs += _words(piece, outer)
                continue
            role = _role(piece, text)
            is_time = role in DURATION_ROLES or piece == "other_time"
            if not is_time and pairs and pairs[-1][0].word == "the":
                pairs.pop()
            token = Token(DURATION, "time", seconds=10.0 + len(pairs)) if is_time else next(places)
            pairs.append((token, outer if outer in OBJECTIONS else role))
    return pairs


def as_tagged(pairs: Pairs) -> Tagged:
    """Words tagged `extend` hand that label to the start token."""
    tokens = framed([token for token, _ in pairs])
    roles = [role for _, role in pairs[: len(tokens) - 1]]
    opening = Role.EXTEND if Role.EXTEND in roles else Role.NONE
    rest = [Role.NONE if role is Role.EXTEND else role for role in roles]
    return Tagged(tokens, [role.value for role in (opening, *rest)])


def _role(name: str, text: str) -> Role:
    if name not in _ROLES:
        raise InputError(f'the corpus has no role "{name}", used in: {text}')
    return _ROLES[name]


@lru_cache(maxsize=100_000)
def _words(text: str, role: Role) -> Pairs:
    if re.search(r"[\[\]{}|]", text):
        raise InputError(f"unbalanced markup in the corpus, near: {text}")
    tokens = to_tokens(split_words(text), [], {})
    return [(token, Role.NONE if token.word in PUNCTUATION else role) for token in tokens]
