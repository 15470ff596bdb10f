"""What the tagger reads: words, with each place name and duration reduced to one slot."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nl_translator_node.durations import read_duration
from nl_translator_node.name_variants import Fit
from nl_translator_node.places import Mention
from nl_translator_node.words import PUNCTUATION, Word, joined

START = "<start>"
PLACE = "<place>"
DURATION = "<duration>"
NUMBER = "<number>"
COMMON_RATE = 5e-4  # uses per command, above which a word is too common to be a short name

_PLURAL_UNITS = frozenset({"seconds", "secs", "minutes", "mins", "hours"})


class Token(NamedTuple):
    """`word` is what the network sees and `said` what the person wrote.

    An `optional` slot may be ordinary speech instead: "stop" where there is a place called Stop,
    or "a minute" in "when you have a minute". The network decides.
    """

    word: str
    said: str = ""
    mention: Mention | None = None
    seconds: float | None = None
    optional: bool = False


def to_tokens(
    words: Sequence[Word], mentions: Sequence[Mention], usage: Mapping[str, float]
) -> list[Token]:
    """`usage` says how often each ordinary word occurs per command."""
    starting_at = {mention.start: mention for mention in mentions}
    tokens: list[Token] = []
    index = 0
    while index < len(words):
        word, mention = words[index], starting_at.get(index)
        duration = read_duration(words, index)
        after_the = index > 0 and words[index - 1].text == "the"
        if mention and _stands(mention, words, duration is not None, after_the, usage):
            end = mention.end
            token = Token(PLACE, joined(words[index:end]), mention)
            is_sure = end - index > 1 or word.is_number or (after_the and mention.fit is Fit.EXACT)
            rate = COMMON_RATE if mention.fit is Fit.EXACT else 0.0
            if usage.get(word.text, 0.0) > rate and not is_sure:
                token = token._replace(word=word.text, optional=True)
            elif after_the and tokens[-1].word == "the":
                tokens.pop()
        elif duration:
            seconds, end = duration
            idiom = end - index == 2 and word.text in ("a", "an")
            token = Token(DURATION, joined(words[index:end]), None, seconds, idiom)
        else:
            end = index + 1
            is_figure = word.key[-1].isdecimal() and word.text != "one"
            token = Token(NUMBER if is_figure else word.text, word.text)
        tokens.append(token)
        index = end
    return tokens


def framed(tokens: Sequence[Token]) -> list[Token]:
    """The whole command: a start token, and no full stop, which would say nothing."""
    end = len(tokens)
    while end and tokens[end - 1].word in (".", ","):
        end -= 1
    return [Token(START), *tokens[:end]]


def quote(tokens: Sequence[Token]) -> str:
    """The person's words, for a message."""
    return " ".join(token.said for token in tokens if token.said not in PUNCTUATION).strip()


def _stands(
    mention: Mention,
    words: Sequence[Word],
    starts_duration: bool,
    after_the: bool,
    usage: Mapping[str, float],
) -> bool:
    following = words[mention.end] if mention.end < len(words) else Word("", "")
    if words[mention.end - 1].is_number and following.text in _PLURAL_UNITS:
        return False
    if words[mention.end - 1].text == "a" and read_duration(words, mention.end - 1):
        return False  # "room 101 a minute" is not Room 101A
    if mention.end - mention.start == 1 and starts_duration:
        return False
    if mention.fit is Fit.EXACT:
        return True
    is_letter = len(following.text) == 1 and following.text.isalpha() and following.text != "s"
    is_labelled = (following.is_number or is_letter) and not read_duration(words, mention.end)
    if is_labelled and mention.fit is not Fit.REWORDED:
        return False  # "lab 3" is not a short form of "lab 2", nor "ward A" of "ward B"
    if mention.fit is Fit.VAGUE and len(mention.places) == 1 and not after_the:
        return False  # "floors are wet" is not about the shop floor
    is_common = all(usage.get(w.text, 0) > COMMON_RATE for w in words[mention.start : mention.end])
    return after_the or not is_common or words[mention.start].text == "the"
