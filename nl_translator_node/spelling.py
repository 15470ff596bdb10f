"""Which known word a typo stands for."""

import re
from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

_VOWELS_AND_DOUBLES = re.compile(r"[aeiouy]|(.)(?=\1)")


def likely_meant(typo: str, known: Sequence[str]) -> list[str]:
    """The known words that fit equally well, in their given order; usually one or none."""
    if len(typo) < 3 or not typo.isalpha():
        return []
    near = process.extract(typo, known, scorer=OSA.distance, score_cutoff=2, limit=None)
    costs = {word: _cost(typo, word, int(edits)) for word, edits, _ in near}
    best = min((cost for cost in costs.values() if cost is not None), default=-1)
    return [word for word, cost in costs.items() if cost == best]


def _cost(typo: str, word: str, edits: int) -> int | None:
    """Lower is likelier. None is too far: "neurology" is two edits from "nephrology"."""
    if edits == 1 and (sorted(typo) == sorted(word)):
        return 0
    same_sound = typo[0] == word[0] and _skeleton(typo) == _skeleton(word)
    if edits == 1 and (len(word) > 3 or same_sound):
        return 1 if same_sound else 2
    return 3 if same_sound and len(word) > 6 else None


def _skeleton(word: str) -> str:
    return _VOWELS_AND_DOUBLES.sub("", word)
