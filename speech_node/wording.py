"""What the words of a transcript show: whether it calls the robot, and whether it says stop."""

import re
from collections.abc import Iterable

from wayword_core.phrases import Control, control_phrase

DEFAULT_WAKE_WORD = "robot"
_GREETING = r"\W*(?:(?:hey|hi|hello|ok|okay|um|uh)\W+)*"
_SEQUEL = re.compile(
    r"\W*(?:and|then|but|or|without|avoiding|via|until|unless|except|within)\b", re.I
)


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def after_wake_word(text: str, wake_word: str, names: Iterable[str] = ()) -> str | None:
    """The rest of a text that opens by calling the robot; None if it doesn't.

    "Robot lab is closed" doesn't, where "robot lab" is among the `names`.
    """
    wake = words_of(wake_word)
    call = re.match(_GREETING + r"\W*".join(wake) + r"(?![\w'\u2019])[\s,.:;!?-]*", text, re.I)
    if call is None:
        return None
    rest = text[call.end() :]
    said = wake + words_of(rest)
    opens_name = any(
        len(name) > len(wake) and said[: len(name)] == name for name in map(words_of, names)
    )
    return None if opens_name and not re.search(r"[,.:;!?]\s*$", call[0]) else rest


def says_stop(text: str, wake_word: str) -> bool:
    """Whether any sentence is, or ends with, a call to stop. "..., and stay there" is none."""
    for sentence in re.split(r"[.!?]", text):
        clause = sentence.rpartition(",")[2]
        for part in (sentence, clause):
            bare = after_wake_word(part, wake_word) or part
            if control_phrase(bare) is Control.STOP and not is_sequel(bare):
                return True
    return False


def is_sequel(text: str) -> bool:
    """Whether it reads as the rest of a sentence."""
    return bool(_SEQUEL.match(text))
