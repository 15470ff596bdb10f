"""Text to plain lower-case words and punctuation, with spoken numbers read as one word."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from wayword_core.errors import Refused

MAX_CHARACTERS = 2000  # twenty sub-goals with long names take about half of this

_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_VALUES = {word: value for value, word in enumerate(_CARDINALS.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_RANK_WORDS = {f"{rank}th": word for rank, word in enumerate(_ORDINALS.split(), 1)}
_KEYS = {word: key for key, word in _RANK_WORDS.items()} | {
    "doctor": "dr",
    "professor": "prof",
    "saint": "st",
    "rm": "room",
    "centre": "center",
    "theatre": "theater",
    "grey": "gray",
}
_SYMBOLS = {
    **dict.fromkeys(["!", ";", "\n"], "."),
    **dict.fromkeys(["-", "\u2013", "\u2014"], ","),
    **dict.fromkeys(["->", "-->", "=>", "\u2192", ">>"], ">"),
    **dict.fromkeys(["&", "&&", "+"], "and"),
    "[": "(",
    "]": ")",
    "@": "at",
    "w/o": "without",
    "b4": "before",
}
_SILENT = re.compile("['`\u2018\u2019\u02bc\"\u201c\u201d\u00ab\u00bb*\ufeff\u0300-\u036f]")
_APOSTROPHE_S = re.compile(r"(?<=\S)['\u2019\u02bc`]s\b")
_JOINER = re.compile(r"(?<=\w)[-_\u2010](?=\w)|#(?=\d)")
_PIECE = re.compile(
    r"""w/o\b | \bb4\b
      | \d+(?:st|nd|rd|th)\b
      | \d+,\d+(?=\ ?(?:sec|min|hour))  # 1,5 or 1,500? Kept whole, it is refused
      | \d+(?:[.:]\d+)* | (?<!\S)\.\d+
      | [^\W\d_]+
      | --?> | => | >> | &&
      | (?<!\S)[-!]\w  # a sign or a negation, which must not pass for punctuation
      | \n | \S""",
    re.VERBOSE,
)
PUNCTUATION = frozenset(".,?:()>/")


class Word(NamedTuple):
    """`key` is the same for all spellings: "two" and "2" have "2", "second" and "2nd" "2th"."""

    text: str
    key: str

    @property
    def is_number(self) -> bool:
        return self.key.replace(".", "", 1).isdecimal()


def check_text(text: str) -> None:
    """Refuses what can't be a command, before any work is spent on it."""
    if len(text) > MAX_CHARACTERS:
        raise Refused(f"that is too long: a command may have {MAX_CHARACTERS} characters")
    if not "".join(text.split()).lstrip("\ufeff").isprintable():
        raise Refused("that contains control characters, so I can't be sure what it says")
    if not any(map(str.isalnum, text)):
        raise Refused("I didn't get any words; tell me where to go")


def split_words(text: str) -> list[Word]:
    """The words of `text`, without case, accents, apostrophes or repeated punctuation.

    "'s" becomes the word "s", so that "the lab's closed" still names the lab.
    """
    folded = _APOSTROPHE_S.sub(" s", unicodedata.normalize("NFKD", text).casefold())
    plain = _JOINER.sub(" ", _SILENT.sub("", folded)).replace(" a hundred", " one hundred")
    pieces = [_SYMBOLS.get(piece, piece) for piece in _PIECE.findall(plain)]
    words: list[Word] = []
    index = 0
    while index < len(pieces):
        piece, end = pieces[index], index + 1
        if piece in _VALUES:
            digits, end = _spoken_number(pieces, index)
            words.append(Word(" ".join(pieces[index:end]), digits))
        elif piece[0].isdecimal() and piece[-1].isalpha():
            key = piece[:-2] + "th"
            words.append(Word(_RANK_WORDS.get(key, piece), key))
        elif piece.isdecimal():
            words.append(Word(piece, piece.lstrip("0") or "0"))
        elif not (piece in PUNCTUATION and words and words[-1].text == piece):
            words.append(Word(piece, _KEYS.get(piece, piece)))
        index = end
    return words


def joined(words: Sequence[Word]) -> str:
    """Text that splits into the same words again."""
    return " ".join(word.text for word in words)


def _spoken_number(pieces: list[str], start: int) -> tuple[str, int]:
    """The digits, and where they end. Room numbers come in groups: "two fourteen", "one oh one"."""
    digits, index = "", start
    while index < len(pieces):
        following = pieces[index + 1 : index + 2]
        if pieces[index] in _VALUES:
            value, index = _below_a_thousand(pieces, index)
            digits += str(value)
        elif pieces[index] in ("oh", "o", "point") and following and following[0] in _VALUES:
            digits += "." if pieces[index] == "point" else "0"
            index += 1
        else:
            break
    return digits, index


def _below_a_thousand(pieces: list[str], index: int) -> tuple[int, int]:
    value = _VALUES[pieces[index]]
    one, two, three = [*pieces[index + 1 : index + 4], "", "", ""][:3]
    if value >= 20 and 0 < _VALUES.get(one, 0) < 10:
        return value + _VALUES[one], index + 2
    if one != "hundred":
        return value, index + 1
    if two in _VALUES or (two == "and" and three in _VALUES):
        rest, end = _below_a_thousand(pieces, index + 2 + (two == "and"))
        return 100 * value + rest, end
    return 100 * value, index + 2
