"""A question of which place was meant, waiting for a short answer."""

from collections.abc import Mapping
from dataclasses import dataclass

from wayword_core.phrases import Control, control_phrase
from wayword_core.world import proposition_of

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS)}
_PADDING = {"the", "please", "i", "mean", "meant", "number", "robot", "um", "uh", "oh", "sorry"}


@dataclass(frozen=True)
class Question:
    """`choices` maps each name to the command that means it. `expires` is in steady seconds."""

    choices: Mapping[str, str]
    expires: float

    def fitting(self, answer: str) -> list[str]:
        """The names that hold every word of the answer, or the one that is exactly it."""
        if control_phrase(answer) is Control.YES:
            return list(self.choices)
        words = _words(answer)
        if (
            len(words) > 1
            and answer.lower().rstrip(" .!").endswith(" one")
            and not self._with(words)
        ):
            words = words[:-1]  # "the north one"
        names = self._with(words) if words else []
        return [name for name in names if _words(name) == words] or names

    def _with(self, words: list[str]) -> list[str]:
        return [name for name in self.choices if set(words) <= set(_words(name))]


def _words(text: str) -> list[str]:
    words = proposition_of(text).split("_")
    return [_DIGITS.get(word, word) for word in words if word and word not in _PADDING]
