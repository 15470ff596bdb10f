"""The ways in which people shorten and rearrange a place's name."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import combinations

from nl_translator_node.words import PUNCTUATION, split_words

# Words that say no more than "a place": "the dining room" finds the "dining area".
GENERIC = ("room", "area", "zone", "space", "section", "region", "department")
_LINKS = frozenset({"the", "of", "and", "for", "a", "&"})
_LONGEST_SHORTENED = 8  # words; the subsets of longer names are too many

Keys = tuple[str, ...]


class Fit(IntEnum):
    """How well a variant identifies its place. The best fit for some words hides the others."""

    EXACT = 0
    REWORDED = 1
    SHORTENED = 2
    VAGUE = 3  # enough to ask "did you mean", not to act on


def squash(keys: Sequence[str]) -> str:
    """One string for "mail room" and "mailroom", but not for "1 12" and "11 2"."""
    text = ""
    for key in keys:
        text = extend(text, key)
    return text


def extend(squashed: str, key: str) -> str:
    return (
        f"{squashed} {key}" if squashed[-1:].isdecimal() and key[0].isdecimal() else squashed + key
    )


def name_keys(name: str) -> Keys:
    """The name's words, without punctuation or a leading "the"."""
    words = split_words(re.sub("['\u2019]", "", name))
    keys = tuple(word.key for word in words if word.key not in PUNCTUATION)
    return keys[1:] if len(keys) > 1 and keys[0] == "the" else keys


def is_label(key: str) -> bool:
    """Whether the word tells siblings apart, as in "lab 2" and "ward B"."""
    return key[0].isdecimal() or len(key) == 1


def variants(name: str) -> Iterator[tuple[Keys, Fit]]:
    keys = name_keys(name)
    if not keys:
        return
    yield keys, Fit.EXACT
    punctuated = tuple(word.key for word in split_words(name))
    yield punctuated[punctuated[0] == "the" and len(punctuated) > 1 :], Fit.EXACT
    for reworded in _reworded(keys):
        yield reworded, Fit.REWORDED
    content = tuple(key for key in keys[:-1] if key not in _LINKS) + keys[-1:]
    for index, key in enumerate(content):
        if key.isalpha() and len(key) > 2:
            other = _other_number(key)
            # "The labs" may well mean more places than the one called "lab".
            fit = Fit.SHORTENED if len(content) == 1 else Fit.REWORDED
            yield (*content[:index], other, *content[index + 1 :]), fit
    yield content, Fit.REWORDED
    yield from _shortened(content)


def _reworded(keys: Keys) -> Iterator[Keys]:
    *stem, last = keys
    if stem and last in GENERIC:
        yield tuple(stem)
        yield from ((*stem, generic) for generic in GENERIC)
    if stem and last.isdecimal():
        yield (*stem, "number", last)
        yield (*stem, "no", last)
        yield (*stem, "no", ".", last)
        yield ("the", f"{last}th", *stem)  # only with "the": "first lab 2, then ..." is an order
    if len(keys) == 2 and keys[0].endswith("th") and keys[0][:-2].isdecimal():
        yield (last, keys[0][:-2])
    if "of" in keys[1:-1]:
        split = keys.index("of")
        yield tuple(key for key in keys[split + 1 :] + keys[:split] if key != "the")


def _shortened(keys: Keys) -> Iterator[tuple[Keys, Fit]]:
    for size in range(1, len(keys) if len(keys) <= _LONGEST_SHORTENED else 0):
        for kept in combinations(keys, size):
            if all(is_label(key) or key in GENERIC for key in kept) and size == 1:
                continue
            has_head = kept[-1] == keys[-1] or keys[-1] in GENERIC or is_label(keys[-1])
            yield kept, Fit.SHORTENED if size > 1 and has_head else Fit.VAGUE
            if size == 1:
                yield (_other_number(kept[0]),), Fit.VAGUE


def _other_number(noun: str) -> str:
    """The plural of a singular, and the reverse."""
    if noun.endswith("s") and not noun.endswith("ss"):
        return noun[:-1]
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("ss", "ch", "sh", "x")) else "s")
