"""What the words of a transcript show: whether it calls the robot, and whether to halt."""

import re
from collections.abc import Iterable

from wayword_core.phrases import Control, control_phrase

DEFAULT_WAKE_WORD = "robot"
_GREETING = r"\W*(?:(?:hey|hi|hello|ok|okay|um|uh)\W+)*"
_FILLERS = {"um", "uh", "er", "hmm", "oh", "ok", "okay", "please", "thanks", "thank", "you", "now"}
_OPENS_WITH_STOP = re.compile(
    r"(?:(?:oh|no|just|please) )*(?:stop|halt|freeze)\b(?! (?:by|at|in|off|over)\b)"
)
_ENDS_WITH_STOP = re.compile(r"(?<!bus )(?<!and )(?<!then )\b(?:stop|halt)$")


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def after_wake_word(text: str, wake_word: str, names: Iterable[str] = ()) -> str | None:
    """The rest of a text that opens by calling the robot; None if it doesn't.

    "Robot lab is closed" doesn't, where "robot lab" is among the `names`.
    """
    wake = words_of(wake_word)
    call = re.match(_GREETING + r"\W*".join(wake) + r"(?![\w'\u2019]|-\w)[\s,.:;!?-]*", text, re.I)
    if call is None:
        return None
    rest = text[call.end() :]
    said = wake + words_of(rest)
    opens_name = any(
        len(name) > len(wake) and said[: len(name)] == name for name in map(words_of, names)
    )
    return None if opens_name and not re.search(r"[,.:;!?]\s*$", call[0]) else rest


def call_to_halt(text: str, wake_word: str) -> Control | None:
    """STOP if any clause is a "stop"; PAUSE for a "wait", or for what may well be a "stop".

    "Go to the lab, and stay there" and "stop by the lab" are neither.
    """
    rest = after_wake_word(text, wake_word)
    clauses = [after_wake_word(c, wake_word) or c for c in re.split(r"[.,;:!?\u2014]| - ", text)]
    worded = [" ".join(words_of(clause)) for clause in clauses]
    whole = control_phrase(rest or text)
    if whole is Control.STOP or any(
        control_phrase(clause) is Control.STOP and words_of(clause)[0] != "and"
        for clause in clauses
    ):
        return Control.STOP
    if any(map(_ENDS_WITH_STOP.search, worded)):
        return Control.PAUSE if rest is None else Control.STOP
    if whole is Control.PAUSE or any(map(_OPENS_WITH_STOP.match, worded)):
        return Control.PAUSE
    return None


def is_filler(text: str) -> bool:
    return _FILLERS.issuperset(words_of(text))
