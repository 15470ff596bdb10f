"""Finds the places that a command names."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process, utils

from nl_translator_node.name_variants import (
    GENERIC,
    Fit,
    Keys,
    extend,
    is_label,
    name_keys,
    squash,
    variants,
)
from nl_translator_node.spelling import likely_meant
from nl_translator_node.words import PUNCTUATION, Word, joined, split_words
from wayword_core.errors import Ambiguous, Refused

_LIST_WORDS = frozenset({",", "and", "or", "nor", "then", ">", "/"})
_GENERIC = frozenset(GENERIC) | {word + "s" for word in GENERIC}
_SUGGESTIONS = 3


class Mention(NamedTuple):
    """The words from `start` up to `end` fit the propositions in `places`."""

    start: int
    end: int
    places: tuple[str, ...]
    fit: Fit

    @property
    def is_clear(self) -> bool:
        return len(self.places) == 1 and self.fit is not Fit.VAGUE


class AmbiguousPlace(Ambiguous):
    """`phrase` could be any of the places named in `candidates`."""

    def __init__(self, mention: Mention, phrase: str, candidates: Sequence[str]) -> None:
        shown = [f'"{name}"' for name in candidates[:6]] + ["another"] * (len(candidates) > 6)
        options = " or ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
        advice = "say which" if len(candidates) > 1 else "if so, use that name"
        super().__init__(f'"{phrase}" could mean {options}; {advice}', {})
        self._mention = mention
        self.phrase = phrase
        self.candidates = tuple(candidates)

    def offer_choices(self, command: str) -> None:
        """Fills in `choices`: the command, with each candidate in place of the phrase."""
        words = split_words(command)
        before, after = joined(words[: self._mention.start]), joined(words[self._mention.end :])
        self.choices = {name: f"{before} {name} {after}".strip() for name in self.candidates}


class UnknownPlace(Refused):
    """`phrase` is none of the `known` names. The nearest are looked up only if someone asks."""

    def __init__(self, phrase: str, known: Sequence[str]) -> None:
        super().__init__(phrase, known)
        self.phrase = phrase
        self._known = known

    def __str__(self) -> str:
        problem = f'I don\'t know a place called "{self.phrase}"'
        if not self._known:
            return f"{problem}: this map has no named places yet"
        nearest = process.extract(
            self.phrase,
            self._known,
            scorer=fuzz.WRatio,
            processor=utils.default_process,
            limit=_SUGGESTIONS,
        )
        return f"{problem} (nearest known names: {', '.join(hit[0] for hit in nearest)})"


class PlaceMatcher:
    """An index of names. `names` gives each proposition's name, then its aliases.

    A word in `dictionary` is never taken for a typo, so "bathroom" can't become "ballroom".
    """

    def __init__(self, names: Mapping[str, Sequence[str]], dictionary: Container[str]) -> None:
        self._names = names
        self._titles = [spellings[0] for spellings in names.values()]
        self._dictionary = dictionary
        self._own_words: dict[str, set[str]] = defaultdict(set)
        fits: dict[str, dict[str, Fit]] = defaultdict(dict)
        for proposition, spellings in names.items():
            for name in spellings:
                self._own_words[proposition].update(
                    name_keys(name), name_keys(name.replace("'s", ""))
                )
                for keys, fit in variants(name):
                    known = fits[squash(keys)]
                    known[proposition] = min(fit, known.get(proposition, fit))
        self._index = {text: _best(candidates) for text, candidates in fits.items()}
        self._prefixes = {text[:end] for text in fits for end in range(1, len(text) + 1)}
        self._name_words = set(GENERIC).union(*self._own_words.values())
        whole = {text for text, (_, fit) in self._index.items() if fit is Fit.EXACT}
        self._spellings = sorted(word for word in self._name_words | whole if word.isalpha())

    def find(self, words: Sequence[Word]) -> list[Mention]:
        """The longest matches, from left to right."""
        keys = [self._respelt(word.key) for word in words]
        mentions: list[Mention] = []
        index = 0
        while index < len(keys):
            mention = self._longest(keys, index) or self._with_extra_word(keys, index)
            mention = self._sibling(keys, index, mention, mentions) or mention
            if mention is None:
                index += 1
                continue
            self._complete_earlier_names(keys, mention, mentions)
            mentions.append(self._with_trailing_words(keys, mention))
            index = mentions[-1].end
        return mentions

    def proposition(self, mention: Mention, phrase: str) -> str:
        """The one place that the mention names. Raises AmbiguousPlace."""
        if not mention.is_clear:
            names = [self._names[place][0] for place in mention.places]
            raise AmbiguousPlace(mention, phrase, names)
        return mention.places[0]

    def unknown(self, phrase: str) -> Refused:
        """The refusal of a name that isn't on the map, with the nearest that are."""
        return UnknownPlace(phrase, self._titles)

    def _respelt(self, key: str) -> str:
        if key in self._dictionary or key in self._name_words or key in self._index:
            return key
        meant = likely_meant(key, self._spellings)
        return meant[0] if len(meant) == 1 else key

    def _longest(self, keys: Sequence[str], start: int) -> Mention | None:
        found, text = None, ""
        for index in range(start, len(keys)):
            text = extend(text, keys[index])
            if text not in self._prefixes:
                break
            is_possessive = keys[index] == "s" and found is not None and found.end == index
            if text in self._index and not (is_possessive and self._index[text][1] > Fit.EXACT):
                found = Mention(start, index + 1, *self._index[text])
        if found is None or found.fit is Fit.EXACT:
            return found
        longer = self._with_extra_word(keys, start)
        return longer if longer and longer.end > found.end else found

    def _with_extra_word(self, keys: Sequence[str], start: int) -> Mention | None:
        """A whole name of three words or more, with one more word inside it."""
        if keys[start] not in self._name_words:
            return None
        for end in range(min(len(keys), start + 8), start + 3, -1):
            for extra in range(start + 1, end - 1):
                places, fit = self._lookup((*keys[start:extra], *keys[extra + 1 : end]))
                if fit is Fit.EXACT and self._is_padding(keys[extra]):
                    return Mention(start, end, places, Fit.SHORTENED)
        return None

    def _is_padding(self, key: str) -> bool:
        distinguishes = key in self._name_words or is_label(key)
        return key in _GENERIC or key == "the" or not (distinguishes or key in _LIST_WORDS)

    def _sibling(
        self, keys: Sequence[str], index: int, own: Mention | None, earlier: list[Mention]
    ) -> Mention | None:
        """The "3" of "aisles 1, 2 and 3"."""
        if own or not earlier or not is_label(keys[index]) or keys[index] in PUNCTUATION:
            return None
        gap = keys[earlier[-1].end : index]
        if not gap or not _LIST_WORDS.issuperset(gap) or len(earlier[-1].places) > 1:
            return None
        for name in self._names[earlier[-1].places[0]]:
            *stem, label = name_keys(name) or ("?",)
            places, fit = self._lookup((*stem, keys[index]))
            if stem and is_label(label) and fit is Fit.EXACT:
                return Mention(index, index + 1, places, Fit.REWORDED)
        return None

    def _complete_earlier_names(
        self, keys: Sequence[str], mention: Mention, earlier: list[Mention]
    ) -> None:
        """The "north" of "the north and south corridors"."""
        head = keys[mention.start + 1 : mention.end]
        following = mention
        for position in reversed(range(len(earlier) if head else 0)):
            short = earlier[position]
            gap = set(keys[short.end : following.start]) - {"the"}
            places, fit = self._lookup((*keys[short.start : short.end], *head))
            if short.fit <= Fit.REWORDED or not gap <= _LIST_WORDS or fit > Fit.REWORDED:
                return
            following = earlier[position] = Mention(short.start, short.end, places, Fit.EXACT)

    def _with_trailing_words(self, keys: Sequence[str], mention: Mention) -> Mention:
        """Takes in "the kitchen area", and a gloss such as "landmark 1 (red)"."""
        end = mention.end + (mention.end < len(keys) and keys[mention.end] in _GENERIC)
        if end < len(keys) and keys[end] == "(" and ")" in keys[end:]:
            close = keys.index(")", end)
            if set(keys[end + 1 : close]) - {"the"} <= self._own_words[mention.places[0]]:
                end = close + 1
        return mention._replace(end=end)

    def _lookup(self, keys: Keys) -> tuple[tuple[str, ...], Fit]:
        return self._index.get(squash(keys), ((), Fit.VAGUE))


def _best(candidates: Mapping[str, Fit]) -> tuple[tuple[str, ...], Fit]:
    best = min(candidates.values())
    # A shortened name is unique only if no other name contains the same words.
    worst = Fit.VAGUE if best is Fit.SHORTENED else best
    return tuple(place for place, fit in candidates.items() if fit <= worst), best


def names_from_propositions(propositions: Iterable[str]) -> dict[str, list[str]]:
    """Names for the places of a data set, which has no world: `red_room` is "red room"."""
    return {name: [name.replace("_", " ")] for name in sorted(propositions)}
