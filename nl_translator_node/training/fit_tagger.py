"""Trains an ensemble of taggers on labelled tokens, wherever they came from."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy

from nl_translator_node.graph import Network
from nl_translator_node.model_folder import Manifest
from nl_translator_node.networks.tagger import Ensemble, Tagger
from nl_translator_node.tokens import Token
from nl_translator_node.training.loop import Run, Schedule, fit
from nl_translator_node.vocabulary import UNSEEN, Encoded, Vocabulary, dictionary


class Tagged(NamedTuple):
    tokens: Sequence[Token]
    labels: Sequence[str]
    weight: float = 1.0


@dataclass(frozen=True)
class Settings:
    members: int
    hidden: int
    epochs: int
    batch: int
    learning_rate: float
    dropout: float
    forgetting: float  # how often a word must get by on its pretrained vector, as unseen ones do


def commonest_words(sentences: Iterable[Tagged]) -> list[str]:
    counts = Counter(token.word for sentence in sentences for token in sentence.tokens)
    return [UNSEEN, *(word for word, _ in counts.most_common() if word != UNSEEN)]


def fit_ensemble(
    manifest: Manifest,
    sentences: Callable[[int], Sequence[Tagged]],
    accuracy: Callable[[int, Network], float],
    settings: Settings,
    run: Run,
) -> Ensemble:
    """Both callables take the member's number. `sentences` may make fresh ones for each epoch."""
    members = []
    size = dictionary().vectors.shape[1]
    has_vector = torch.tensor(Vocabulary(manifest.words).rows(manifest.words)) > 0
    random = np.random.default_rng(run.seed)
    epochs = run.epochs or settings.epochs
    for member in range(settings.members):
        tagger = Tagger(
            len(manifest.words), size, len(manifest.labels), settings.hidden, settings.dropout
        )
        # Random learnt vectors would only drown the pretrained ones.
        tagger.embedding.weight.data[has_vector] = 0
        fit(
            tagger,
            partial(_losses, tagger, manifest, partial(sentences, member), settings, random),
            partial(_accuracy_alone, tagger, partial(accuracy, member)),
            Schedule(epochs, settings.learning_rate, True, member, settings.members),
            run,
        )
        members.append(tagger)
    return Ensemble(members).eval()


def eager(ensemble: Ensemble) -> Network:
    """The network without exporting it. It remembers its answers, so use it for one checkpoint."""
    answers: dict[bytes, NDArray[np.float32]] = {}

    def network(encoded: Encoded) -> NDArray[np.float32]:
        key = encoded.features.tobytes() + encoded.words.tobytes()
        if key not in answers:
            with torch.inference_mode():
                inputs = [torch.from_numpy(array)[:, None] for array in encoded]
                answers[key] = ensemble(*inputs)[:, 0].numpy()
        return answers[key]

    return network


def _accuracy_alone(tagger: Tagger, accuracy: Callable[[Network], float]) -> float:
    return accuracy(eager(Ensemble([tagger])))


def _losses(
    tagger: Tagger,
    manifest: Manifest,
    sentences: Callable[[], Sequence[Tagged]],
    settings: Settings,
    random: np.random.Generator,
) -> Iterator[tuple[Tensor, float]]:
    vocabulary = Vocabulary(manifest.words)
    label_numbers = {label: number for number, label in enumerate(manifest.labels)}
    # Nearly twice as fast for large batches, but only where the processor has the instructions.
    in_half_precision = settings.batch > 64 and torch.cpu.get_capabilities().get(
        "avx512_bf16", False
    )
    batches = _batches(sentences(), settings.batch, random)
    for index, batch in enumerate(batches):
        words = [[token.word for token in sentence.tokens] for sentence in batch]
        rows = np.array([vocabulary.rows(each) for each in words]).T
        numbers = np.array([vocabulary.numbers(each) for each in words]).T
        flags = np.array([[token.optional for token in each.tokens] for each in batch]).T
        labels = torch.tensor([[label_numbers[label] for label in each.labels] for each in batch]).T
        numbers[(rows > 0) & (random.random(rows.shape) < settings.forgetting)] = 0
        features = torch.from_numpy(dictionary().features(rows, flags))
        with torch.autocast("cpu", torch.bfloat16, enabled=in_half_precision):
            logits = tagger(features, torch.tensor(numbers)).float()
        each_token = cross_entropy(logits.flatten(0, 1), labels.flatten(), reduction="none")
        weights = torch.tensor([sentence.weight for sentence in batch])
        total = each_token.view(labels.shape).sum(dim=0) @ weights
        yield total / settings.batch, index / len(batches)


def _batches(
    sentences: Sequence[Tagged], size: int, random: np.random.Generator
) -> list[list[Tagged]]:
    """Each holds sentences of one length, so nothing is padded."""
    by_length = defaultdict(list)
    for index in random.permutation(len(sentences)).tolist():
        by_length[len(sentences[index].tokens)].append(sentences[index])
    batches = [
        alike[start : start + size]
        for alike in by_length.values()
        for start in range(0, len(alike), size)
    ]
    return [batches[index] for index in random.permutation(len(batches))]
