"""What every kind of model makes of a command."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from nl_translator_node.places import PlaceMatcher
from wayword_core.contracts import Intent
from wayword_core.formula import Formula, Op, normal_form


class Meaning(NamedTuple):
    formula: Formula
    intent: Intent


def meaning_of(formula: Formula) -> Meaning:
    """For models that give only a formula: it is a standing rule unless it has a goal."""
    return Meaning(formula, Intent.MISSION if _has_goal(normal_form(formula)) else Intent.RULE)


def _has_goal(formula: Formula) -> bool:
    if formula.op in (Op.AND, Op.ALWAYS, Op.NEXT):
        return any(map(_has_goal, formula.args))
    if formula.op is Op.OR:
        return all(map(_has_goal, formula.args))
    return formula.op in (Op.EVENTUALLY, Op.UNTIL, Op.STRONG_RELEASE)


class Reading(NamedTuple):
    """A model's best guess. `doubt`, if any, is why a robot must not act on it."""

    meaning: Meaning
    confidence: float
    doubt: str = ""

    def doubting(self, unseen_words: Sequence[str], named_places: set[str]) -> "Reading":
        """The guards for a model that was never taught what to refuse."""
        if unseen_words:
            return self._replace(doubt=f'this model never saw the word "{unseen_words[0]}"')
        if named_places != self.meaning.formula.places:
            return self._replace(doubt="I would have to guess at a place, or ignore one")
        return self


class Model(Protocol):
    threshold: float  # the least confidence to act on

    def matcher(self, names: Mapping[str, Sequence[str]]) -> PlaceMatcher:
        """An index of these places: each proposition's name, then its aliases."""

    def read(self, text: str, places: PlaceMatcher) -> Reading:
        """Raises Refused where there is not even a guess."""
