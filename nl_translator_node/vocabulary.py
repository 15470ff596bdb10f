"""Turns words into the tagger's inputs."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from nl_translator_node.model_folder import DATA
from nl_translator_node.spelling import likely_meant

DICTIONARY_WORDS = DATA / "dictionary.txt"
DICTIONARY_VECTORS = DATA / "dictionary.safetensors"
VECTOR_SCALE = 32  # the stored vectors are 8-bit integers, this many to the unit
UNSEEN = "<unseen>"


class Dictionary(NamedTuple):
    """Pretrained vectors of common English words. Row 0, for any other word, is zero."""

    rows: dict[str, int]
    vectors: NDArray[np.int8]

    def features(self, rows: NDArray[np.int64], flags: NDArray[np.bool_]) -> NDArray[np.float32]:
        """The vectors of `rows`, of any shape, each followed by its flag."""
        features = np.empty((*rows.shape, self.vectors.shape[1] + 1), np.float32)
        np.multiply(self.vectors[rows], np.float32(1 / VECTOR_SCALE), out=features[..., :-1])
        features[..., -1] = 4 * flags  # as loud as a few of the vector's numbers together
        return features


@cache
def dictionary() -> Dictionary:
    words = DICTIONARY_WORDS.read_text(encoding="utf-8").split()
    return Dictionary(
        {word: row for row, word in enumerate(words)}, load_file(DICTIONARY_VECTORS)["vectors"]
    )


class Encoded(NamedTuple):
    features: NDArray[np.float32]
    words: NDArray[np.int64]


class Vocabulary:
    """The words that a model was trained on, commonest first after UNSEEN, plus the dictionary."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._numbers = {word: number for number, word in enumerate(words)}
        self._dictionary = dictionary()

    def __contains__(self, word: object) -> bool:
        return word in self._numbers or word in self._dictionary.rows

    def respelt(self, word: str) -> str:
        return word if word in self else next(iter(likely_meant(word, self._words)), word)

    def numbers(self, words: Sequence[str]) -> list[int]:
        return [self._numbers.get(word, 0) for word in words]

    def rows(self, words: Sequence[str]) -> list[int]:
        return [self._dictionary.rows.get(word, 0) for word in words]

    def encode(self, words: Sequence[str], flags: Sequence[bool]) -> Encoded:
        features = self._dictionary.features(np.array(self.rows(words)), np.array(flags))
        return Encoded(features, np.array(self.numbers(words), np.int64))
