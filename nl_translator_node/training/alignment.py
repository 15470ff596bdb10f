"""Works out, for sentences paired only with formulas, which label each place name should get."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from nl_translator_node.roles import ORDER_ROLES, Role
from nl_translator_node.shapes import in_order
from nl_translator_node.tokens import Token

Labelling = tuple[Role, ...]  # one role for each place name in a sentence
_MOST_CANDIDATES = 32
_ROUNDS = 4


def labellings(named: Sequence[str], orders: Sequence[Sequence[str]]) -> list[Labelling]:
    """The plainest ways to arrange the `named` places into one of the `orders`."""
    found = [
        labelling
        for order in orders
        for labelling in islice(_completions(named, list(order), ()), _MOST_CANDIDATES)
    ]
    fewest = min(map(_reorderings, found), default=0)
    return [labelling for labelling in found if _reorderings(labelling) == fewest]


def most_consistent(
    sentences: Sequence[Sequence[Token]], candidates: Sequence[Sequence[Labelling]]
) -> list[Labelling]:
    """Chooses so that like words get like labels: "but first" is `first` even with two places.

    This is expectation-maximisation, with naive Bayes on the words that lead up to each name.
    """
    contexts = [_contexts(tokens) for tokens in sentences]
    beliefs = [[1 / len(options)] * len(options) for options in candidates]
    for _ in range(_ROUNDS):
        counts: dict[str, dict[Role, float]] = defaultdict(lambda: defaultdict(float))
        for context, options, belief in zip(contexts, candidates, beliefs, strict=True):
            for labelling, share in zip(options, belief, strict=True):
                for words, role in zip(context, labelling, strict=True):
                    for word in words:
                        counts[word][role] += share
        beliefs = [
            _beliefs(context, options, counts) if len(options) > 1 else [1.0]
            for context, options in zip(contexts, candidates, strict=True)
        ]
    return [
        options[belief.index(max(belief))]
        for options, belief in zip(candidates, beliefs, strict=True)
    ]


def _reorderings(labelling: Labelling) -> int:
    return sum(role not in (Role.GO, Role.NONE) for role in labelling)


def _completions(named: Sequence[str], order: list[str], roles: Labelling) -> Iterator[Labelling]:
    so_far = in_order(named[: len(roles)], roles)
    remaining = iter(order)
    missing = Counter(order) - Counter(so_far)
    if not all(name in remaining for name in so_far) or missing - Counter(named[len(roles) :]):
        return
    if len(roles) == len(named):
        yield roles
        return
    for role in (*(ORDER_ROLES if so_far else (Role.GO,)), Role.NONE):
        yield from _completions(named, order, (*roles, role))


def _contexts(tokens: Sequence[Token]) -> list[list[str]]:
    contexts = []
    words: list[str] = []
    for token in tokens:
        if token.mention:
            contexts.append(words)
            words = []
        else:
            words.append(token.word)
    return contexts


def _beliefs(
    context: list[list[str]], options: Sequence[Labelling], counts: dict[str, dict[Role, float]]
) -> list[float]:
    logs = [
        sum(
            math.log((counts[word][role] + 0.01) / (sum(counts[word].values()) + 0.05))
            for words, role in zip(context, labelling, strict=True)
            for word in words
        )
        for labelling in options
    ]
    odds = [math.exp(log - max(logs)) for log in logs]
    return [each / sum(odds) for each in odds]
