"""Sentences as the token ids that the network reads."""

import re
from collections.abc import Iterable, Sequence

import torch

from wayword_core.errors import Refused

_PADDING, _START, _END = _MARKS = range(3)
_PADDED_LENGTH = 24  # longer sentences are not cut


def _words(text: str) -> list[str]:
    # The training sentences have no comma before "but", no "object" and no full stop.
    plain = re.sub(r",(?=\s*but\b)|\bobject\b|\.\s*$", " ", text.lower())
    return plain.replace(",", " , ").split()


class Vocabulary:
    """The words of some texts, numbered in order of first appearance."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.words = list(dict.fromkeys(word for text in texts for word in _words(text)))

    def __len__(self) -> int:
        return len(_MARKS) + len(self.words)

    def tokens(self, texts: Sequence[str]) -> torch.Tensor:
        """[text, position], padded alike. Raises Refused for a word that was never trained on."""
        rows = [[_START, *map(self._number, _words(text)), _END] for text in texts]
        length = max(_PADDED_LENGTH, *map(len, rows))
        return torch.tensor([row + [_PADDING] * (length - len(row)) for row in rows])

    def _number(self, word: str) -> int:
        if word not in self.words:
            raise Refused(f'I was never trained on the word "{word}"')
        return len(_MARKS) + self.words.index(word)
