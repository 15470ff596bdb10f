"""Wordings that users have taught. They are matched whole, so they disturb no other command."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from nl_translator_node.places import PlaceMatcher
from nl_translator_node.reading import Meaning
from nl_translator_node.shapes import as_sequence, renamed
from nl_translator_node.tokens import PLACE
from nl_translator_node.words import PUNCTUATION, Word, joined, split_words
from wayword_core.contracts import Intent
from wayword_core.formula import HERE, parse
from wayword_core.world.model import Correction

_POLITE = ("please", "pls", "robot", "hey", "ok", "okay", "now", "thanks", "thank you", "for me")
_ASKING = ("can you", "could you", "would you", "will you", "and")
_PADDING = [tuple(phrase.split()) for phrase in _POLITE + _ASKING]


class Match(NamedTuple):
    """A `tentative` match gives way to the model: "go to the lab", taught with a detour, says
    nothing about how to go elsewhere."""

    meaning: Meaning
    tentative: bool


class _Wording(NamedTuple):
    keys: tuple[str, ...]  # with PLACE for each of the places
    places: tuple[str, ...]


class Corrections:
    def __init__(
        self, taught: Sequence[Correction], places: PlaceMatcher, names: Mapping[str, str]
    ) -> None:
        self._places = places
        self._names = names
        self._known: dict[tuple[str, ...], list[tuple[tuple[str, ...], Meaning]]] = defaultdict(
            list
        )
        for text, formula, intent in reversed(taught):  # the latest counts
            keys, named = self._wording(split_words(text))
            self._known[keys].append((named, Meaning(parse(formula), Intent(intent))))

    def match(self, text: str) -> Match | None:
        """What the whole text was taught to mean, perhaps with other places."""
        return self._match(split_words(text)) if self._known else None

    def spelt_out(self, text: str) -> str:
        """The text, with any taught route that is a whole step between "then"s put plainly."""
        words = split_words(text) if self._known else []
        steps = [list(step) for is_then, step in groupby(words, _is_then) if not is_then]
        routes = [self._route(step) for step in steps]
        if len(steps) < 2 or not any(routes):
            return text
        said = [route or joined(step) for route, step in zip(routes, steps, strict=True)]
        return " then ".join([""] * _is_then(words[0]) + said + [""] * _is_then(words[-1]))

    def _route(self, step: Sequence[Word]) -> str:
        match = self._match(step)
        if match is None or match.tentative or match.meaning.intent is not Intent.MISSION:
            return ""
        order = as_sequence(match.meaning.formula) or [HERE]
        if not all(name in self._names for name in order):
            return ""
        return ", then ".join(f"go to the {self._names[name]}" for name in order) + ","

    def _match(self, words: Sequence[Word]) -> Match | None:
        keys, named = self._wording(words)
        candidates = self._known.get(keys, [])
        for taught, meaning in candidates:
            if taught == named:
                return Match(meaning, tentative=False)
        for taught, (formula, intent) in candidates:
            swaps = dict(zip(taught, named, strict=True))
            fixed = formula.places - set(taught) - {HERE}
            is_consistent = all(swaps[old] == new for old, new in zip(taught, named, strict=True))
            is_used = all(old in formula.places or old == new for old, new in swaps.items())
            if is_consistent and is_used and fixed.isdisjoint(named):
                return Match(Meaning(renamed(formula, swaps), intent), bool(fixed))
        return None

    def _wording(self, words: Sequence[Word]) -> _Wording:
        keys = [word.key for word in words]
        mentions = [mention for mention in self._places.find(words) if mention.is_clear]
        for mention in reversed(mentions):
            keys[mention.start : mention.end] = [PLACE]
        kept = tuple(key for key in keys if key not in PUNCTUATION and key != "the")
        return _Wording(_unpadded(kept), tuple(mention.places[0] for mention in mentions))


def _unpadded(keys: tuple[str, ...]) -> tuple[str, ...]:
    for padding in _PADDING:
        size = len(padding)
        if len(keys) > size and padding in (keys[:size], keys[-size:]):
            return _unpadded(keys[size:] if keys[:size] == padding else keys[:-size])
    return keys


def _is_then(word: Word) -> bool:
    return word.text == "then"
