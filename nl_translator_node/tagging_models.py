"""The `wayword` kind of model: match places, tag the tokens, compose the formula."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial

from nl_translator_node.composer.compose import compose
from nl_translator_node.composer.vetoes import raise_veto
from nl_translator_node.decoding import likeliest
from nl_translator_node.graph import Network
from nl_translator_node.model_folder import Manifest, Shapes
from nl_translator_node.places import PlaceMatcher
from nl_translator_node.reading import Meaning, Reading, meaning_of
from nl_translator_node.roles import Role
from nl_translator_node.shapes import SEQUENCE, filled, in_order, sequence, with_repeats_marked
from nl_translator_node.tokens import Token, framed, to_tokens
from nl_translator_node.vocabulary import Vocabulary
from nl_translator_node.words import split_words
from wayword_core.errors import Refused
from wayword_core.formula import parse

_ROLES = {role.value: role for role in Role}


class TaggingModel(ABC):
    _first_refusal_stands: bool

    def __init__(self, manifest: Manifest, network: Network) -> None:
        self.threshold = manifest.threshold
        self._manifest = manifest
        self._network = network
        self._vocabulary = Vocabulary(manifest.words)

    def matcher(self, names: Mapping[str, Sequence[str]]) -> PlaceMatcher:
        return PlaceMatcher(names, self._vocabulary)

    def read(self, text: str, places: PlaceMatcher) -> Reading:
        return self.read_tokens(self._tokens(text, places), places)

    def read_tokens(self, tokens: Sequence[Token], places: PlaceMatcher) -> Reading:
        words = [token.word for token in tokens]
        strange = [index for index, word in enumerate(words) if word not in self._vocabulary]
        for index in strange:
            if words[index - 1] != "the":  # there it is more likely a name that we lack
                words[index] = self._vocabulary.respelt(words[index])
        encoded = self._vocabulary.encode(words, [token.optional for token in tokens])
        reading = likeliest(
            self._network(encoded),
            self._manifest.labels,
            partial(self._compose, tokens, places=places),
            self._first_refusal_stands,
        )
        for index in strange:
            if words[index] not in self._vocabulary:
                return reading._replace(doubt=f'I don\'t know the word "{tokens[index].said}"')
        return reading

    @abstractmethod
    def _tokens(self, text: str, places: PlaceMatcher) -> list[Token]: ...

    @abstractmethod
    def _compose(self, tokens: Sequence[Token], labels: list[str], places: PlaceMatcher) -> Meaning:
        """Raises Refused if the labels make no sense together."""


class CorpusModel(TaggingModel):
    """Trained on our corpus, whose labels are roles."""

    _first_refusal_stands = True

    def _tokens(self, text: str, places: PlaceMatcher) -> list[Token]:
        words = split_words(text)
        return framed(to_tokens(words, places.find(words), self._manifest.usage))

    def _compose(self, tokens: Sequence[Token], labels: list[str], places: PlaceMatcher) -> Meaning:
        meaning = compose(tokens, labels, places)
        raise_veto(tokens, labels)
        return meaning


class ShapeModel(TaggingModel):
    """Trained on pairs of a sentence and a formula, so it knows no objections."""

    _first_refusal_stands = False

    def __init__(self, manifest: Manifest, shapes: Shapes, network: Network) -> None:
        super().__init__(manifest, network)
        self._shapes = shapes
        self._holed = {
            (family, count): parse(text)
            for family, members in shapes.families.items()
            for count, text in members.items()
        }

    def matcher(self, names: Mapping[str, Sequence[str]]) -> PlaceMatcher:
        return super().matcher(learnt_names(names, self._shapes))

    def read(self, text: str, places: PlaceMatcher) -> Reading:
        tokens = self._tokens(text, places)
        reading = self.read_tokens(tokens, places)
        named = {token.mention.places[0] for token in tokens if token.mention}
        numbers = self._vocabulary.numbers([token.word for token in tokens])
        unseen = [token.said for token, number in zip(tokens, numbers, strict=True) if not number]
        return reading.doubting(unseen, named)

    def _tokens(self, text: str, places: PlaceMatcher) -> list[Token]:
        tokens = plain_tokens(text, places)
        return tokens if self._shapes.repeats_count else with_repeats_marked(tokens)

    def _compose(self, tokens: Sequence[Token], labels: list[str], places: PlaceMatcher) -> Meaning:
        tagged = [
            (token.mention.places[0], _ROLES.get(label, Role.NONE))
            for token, label in zip(tokens, labels, strict=True)
            if token.mention
        ]
        order = in_order([name for name, _ in tagged], [role for _, role in tagged])
        if labels[0] == SEQUENCE and order:
            return meaning_of(sequence(order))
        if (labels[0], len(order)) not in self._holed:
            raise Refused("that is unlike any command that this model was trained on")
        return meaning_of(filled(self._holed[labels[0], len(order)], order))


def learnt_names(names: Mapping[str, Sequence[str]], shapes: Shapes) -> dict[str, list[str]]:
    return {
        proposition: [*spellings, *shapes.aliases.get(proposition, [])]
        for proposition, spellings in names.items()
        if proposition not in shapes.never_named
    }


def plain_tokens(text: str, places: PlaceMatcher) -> list[Token]:
    """Only names that fit one place become slots. Numbers stay: they choose the shape."""
    words = split_words(text)
    clear = [mention for mention in places.find(words) if mention.is_clear]
    tokens = framed(to_tokens(words, clear, {}))
    return [t if t.mention or not t.said else Token(t.said, t.said) for t in tokens]


def tagging_model(manifest: Manifest, network: Network) -> TaggingModel:
    if manifest.shapes is None:
        return CorpusModel(manifest, network)
    return ShapeModel(manifest, manifest.shapes, network)
