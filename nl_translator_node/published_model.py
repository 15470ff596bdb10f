"""The published kinds of model, which spell out a formula token by token."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from nl_translator_node.model_folder import WEIGHTS, Kind, Manifest, read_weights
from nl_translator_node.networks.published import PAD, AttentionSeq2Seq, BiGru
from nl_translator_node.places import PlaceMatcher
from nl_translator_node.reading import Reading, meaning_of
from nl_translator_node.tagging_models import plain_tokens
from nl_translator_node.vocabulary import UNSEEN, dictionary
from wayword_core.errors import FormulaError, InputError, Refused
from wayword_core.formula import Formula, parse

RESERVED = ("<pad>", UNSEEN)
_FORMULA_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|<->|->|\w+(?:\[[^\]]*\])?|\S')


def sentence_tokens(text: str) -> list[str]:
    """As in the paper: punctuation is stripped, and words are split at white space."""
    return re.sub(r"[^\w\s]", "", text.lower()).split()


def formula_tokens(formula: Formula) -> list[str]:
    return _FORMULA_TOKEN.findall(str(formula))


class PublishedModel:
    """Sentences and formulas share one vocabulary and one padded length."""

    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self.threshold = manifest.threshold
        self._numbers = {word: number for number, word in enumerate(manifest.words)}
        size = len(manifest.words)
        self.network: nn.Module = (
            BiGru(size)
            if manifest.kind is Kind.BIGRU
            else AttentionSeq2Seq(size, dropout=0.1 if manifest.kind is Kind.CHEN else 0.0)
        )

    @classmethod
    def load(cls, folder: Path, manifest: Manifest) -> "PublishedModel":
        model = cls(manifest)
        weights = {name: torch.from_numpy(array) for name, array in read_weights(folder).items()}
        try:
            model.network.load_state_dict(weights)
        except RuntimeError as error:
            raise InputError(f"{folder / WEIGHTS} doesn't fit this model: {error}") from error
        model.network.eval()
        return model

    def padded(self, sequences: Sequence[Sequence[str]]) -> Tensor:
        unseen = RESERVED.index(UNSEEN)
        rows = [[self._numbers.get(token, unseen) for token in tokens] for tokens in sequences]
        return torch.tensor([row + [PAD] * (self.manifest.length - len(row)) for row in rows])

    def matcher(self, names: Mapping[str, Sequence[str]]) -> PlaceMatcher:
        return PlaceMatcher(names, dictionary().rows)

    def spell(self, text: str) -> tuple[str, float]:
        """The paper's whole query: the formula's text, and the probability of that text."""
        words = sentence_tokens(text)
        if len(words) > self.manifest.length:
            raise Refused(f"this model reads at most {self.manifest.length} words")
        with torch.inference_mode():
            peaks, numbers = self.network(self.padded([words]))[0].softmax(dim=1).max(dim=1)
        tokens = [self.manifest.words[number] for number in numbers.tolist() if number != PAD]
        return " ".join(tokens), float(peaks.prod())

    def read(self, text: str, places: PlaceMatcher) -> Reading:
        spelt, confidence = self.spell(text)
        try:
            reading = Reading(meaning_of(parse(spelt)), confidence)
        except FormulaError as error:
            raise Refused("this model made no well-formed formula of that") from error
        unseen = [word for word in sentence_tokens(text) if word not in self._numbers]
        named = {token.mention.places[0] for token in plain_tokens(text, places) if token.mention}
        return reading.doubting(unseen, named)
