"""Proposes place names for the words of a transcript that sound like them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from jellyfish import metaphone
from rapidfuzz.distance import Indel

_WORD = re.compile(r"[^\W\d_]+(?:['\u2019][^\W\d_]+)*|\d+|[^\w\s-]")
_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty
    ninety hundred first second third fourth fifth sixth seventh eighth ninth tenth"""
_QUALIFIERS = """north south east west northeast northwest southeast southwest northern southern
    eastern western upper lower upstairs downstairs left right front back rear top bottom inner
    outer inbound outbound old new big small large little main men's women's other"""
_GRAMMAR = """the an and or nor but then than to too for of off on in into out at by via from until
    till before after while when if not no never don't do all any both go stay stop wait keep avoid
    enter leave visit patrol reach come it you there here that again within without avoiding skip
    except unless near past around through away once twice seconds minutes hours"""
# These carry a meaning of their own, so they are neither taken for a name nor put in by one.
_FIXED = frozenset(f"{_NUMBERS} {_QUALIFIERS} {_GRAMMAR}".split())
_LEAST_LIKENESS = 0.5


class Proposal(NamedTuple):
    """`name` in place of the characters from `start` up to `end`; `likeness` is from 0 to 1."""

    likeness: float
    start: int
    end: int
    name: str

    def swallows(self, other: "Proposal") -> bool:
        """Whether it puts the same name in place of more words."""
        return self.name == other.name and self.start <= other.start and other.end <= self.end

    def applied_to(self, text: str) -> str:
        gap = " " * text[self.end : self.end + 1].isdecimal()
        return text[: self.start] + self.name + gap + text[self.end :]


class SoundAlikes:
    """Never changes a number, a letter, "north" and the like, another name, or `spared` words."""

    def __init__(self, names: Sequence[str], spared: Sequence[str] = ()) -> None:
        self._spared = set(spared)
        spelt = [_WORD.findall(name.casefold()) for name in names]
        self.name_words = {word for words in spelt for word in words}
        # "Aisle 3" gives "aisle", and "north loading bay" gives "loading bay".
        stems = {tuple(run) for words in spelt for free, run in groupby(words, _is_free) if free}
        self._sounds = {stem: sound_of(stem) for stem in sorted(stems)}

    def proposals(self, text: str) -> list[Proposal]:
        """The likeliest first."""
        found = []
        for span in _spans(text):
            words = [match[0].casefold() for match in span]
            known = self.name_words.intersection(words)
            if known.issuperset(words) or self._spared.intersection(words):
                continue
            sound = sound_of(words)
            for stem, stem_sound in self._sounds.items():
                if known < set(stem) and _keeps_the_rest(words, stem):
                    likeness = max(
                        Indel.normalized_similarity(sound, stem_sound) if sound else 0.0,
                        Indel.normalized_similarity("".join(words), "".join(stem)),
                    )
                    found.append(
                        Proposal(likeness, span[0].start(), span[-1].end(), " ".join(stem))
                    )
        alike = sorted((p for p in found if p.likeness >= _LEAST_LIKENESS), reverse=True)
        return [p for rank, p in enumerate(alike) if not any(map(p.swallows, alike[:rank]))]


def _is_free(word: str) -> bool:
    return len(word) > 1 and word[0].isalpha() and word not in _FIXED


def _spans(text: str) -> Iterator[list[re.Match[str]]]:
    for free, run in groupby(_WORD.finditer(text), lambda match: _is_free(match[0].casefold())):
        words = list(run) if free else []
        for start in range(len(words)):
            for end in range(start + 1, min(start + 4, len(words)) + 1):
                yield words[start:end]


def _keeps_the_rest(words: Sequence[str], stem: Sequence[str]) -> bool:
    """Whether some word is replaced by another, rather than only dropped or added."""
    return not (set(stem) <= set(words) or set(words) <= set(stem))


def sound_of(words: Sequence[str]) -> str:
    """The same for words that sound the same."""
    return metaphone("".join(words).replace("'", ""))
