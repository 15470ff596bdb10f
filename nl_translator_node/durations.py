"""Lengths of time, in digits or in words."""

from collections.abc import Sequence

from nl_translator_node.words import Word

_UNITS = {
    **dict.fromkeys(["s", "sec", "secs", "second", "seconds"], 1.0),
    **dict.fromkeys(["min", "mins", "minute", "minutes"], 60.0),
    **dict.fromkeys(["h", "hr", "hrs", "hour", "hours"], 3600.0),
}
_IDIOMS = {
    ("a",): 1.0,
    ("an",): 1.0,
    ("half",): 0.5,
    ("half", "a"): 0.5,
    ("half", "an"): 0.5,
    ("a", "half"): 0.5,
    ("a", "quarter", "of", "an"): 0.25,
    ("quarter", "of", "an"): 0.25,
}
_IDIOM_OPENERS = frozenset(idiom[0] for idiom in _IDIOMS)
_AND_A_HALF = ("and", "a", "half")
_ROUND_SECONDS = frozenset(map(str, range(10, 60, 5)))
_EMPHASIS = ("full", "whole")


def read_duration(words: Sequence[Word], start: int) -> tuple[float, int] | None:
    """The seconds that the words from `start` spell, and the index after them; or None."""
    if not (words[start].is_number or words[start].text in _IDIOM_OPENERS):
        return None
    count, index = _count(words, start)
    index += _texts(words, index, 1) in [(word,) for word in _EMPHASIS]
    unit = _UNITS.get(words[index].text) if index < len(words) else None
    if count is None or unit is None:
        return None
    if len(words[index].text) == 1 and not words[start].text[-1].isdecimal():
        return None  # "a h" is two letters, and "one s" is "one's"
    seconds, index = count * unit, index + 1
    if _texts(words, index, 3) == _AND_A_HALF:
        return seconds + unit / 2, index + 3
    following = index + (_texts(words, index, 1) in [("and",), (",",)])
    rest = read_duration(words, following) if following < len(words) else None
    if rest and rest[0] < unit:  # "2 minutes and 30 seconds"
        return seconds + rest[0], rest[1]
    if unit == 60 and not rest and index < len(words) and words[index].key in _ROUND_SECONDS:
        return seconds + float(words[index].key), index + 1  # "1 minute 15"
    return seconds, index


def _count(words: Sequence[Word], start: int) -> tuple[float | None, int]:
    if words[start].is_number:
        if _texts(words, start + 1, 3) == _AND_A_HALF:
            return float(words[start].key) + 0.5, start + 4
        return float(words[start].key), start + 1
    for length in (4, 3, 2, 1):
        idiom = _texts(words, start, length)
        if idiom in _IDIOMS:
            return _IDIOMS[idiom], start + len(idiom)
    return None, start


def _texts(words: Sequence[Word], start: int, count: int) -> tuple[str, ...]:
    return tuple(word.text for word in words[start : start + count])
