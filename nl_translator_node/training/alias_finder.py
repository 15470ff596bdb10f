"""Learns what a data set's sentences call its places, beyond their own names."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from nl_translator_node.tokens import Token
from nl_translator_node.training.datasets import Example

_FEWEST_USES = 3
_PRECISION = 0.85


def unnamed(example: Example, tokens: Sequence[Token]) -> frozenset[str]:
    return example.formula.places - {token.mention.places[0] for token in tokens if token.mention}


def never_named(examples: Sequence[Example], sentences: Sequence[Sequence[Token]]) -> list[str]:
    """Propositions built on another, as `chair_in_hall` is, that sentences seldom spell out."""
    uses = Counter(name for example in examples for name in example.formula.places)
    misses = Counter(
        name for pair in zip(examples, sentences, strict=True) for name in unnamed(*pair)
    )
    return sorted(
        name
        for name in misses
        if misses[name] > uses[name] / 2 and any(name.endswith(f"_{other}") for other in uses)
    )


def find_aliases(
    examples: Sequence[Example], sentences: Sequence[Sequence[Token]], left_out: Sequence[str]
) -> dict[str, list[str]]:
    """Words that nearly always come with one place that is otherwise unnamed, such as "pink"."""
    phrases = [_phrases(tokens) for tokens in sentences]
    uses = Counter(phrase for found in phrases for phrase in found)
    open_cases = [
        (name, found)
        for example, tokens, found in zip(examples, sentences, phrases, strict=True)
        for name in sorted(unnamed(example, tokens).difference(left_out))
    ]
    aliases: dict[str, list[str]] = {}
    while True:
        together = Counter((name, phrase) for name, found in open_cases for phrase in found)
        for (name, phrase), count in together.most_common():
            if count >= max(_FEWEST_USES, _PRECISION * uses[phrase]):
                aliases.setdefault(name, []).append(phrase)
                open_cases = [c for c in open_cases if c[0] != name or phrase not in c[1]]
                break
        else:
            return aliases


def _phrases(tokens: Sequence[Token]) -> list[str]:
    """Single words, then pairs of words, outside the known names."""
    words = [token.word if token.word.isalnum() else "" for token in tokens]
    pairs = [f"{left} {right}" for left, right in pairwise(words) if left and right]
    return list(dict.fromkeys([*filter(None, words), *pairs]))
