"""Trains the paper's model or one of its baselines."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn.functional import cross_entropy

from nl_translator_node.model_folder import WEIGHTS, Kind, Manifest
from nl_translator_node.published_model import (
    RESERVED,
    PublishedModel,
    formula_tokens,
    sentence_tokens,
)
from nl_translator_node.training.datasets import Example, place_names
from nl_translator_node.training.loop import Run, Schedule, fit
from nl_translator_node.training.scoring import outcomes, scores

EPOCHS = 400
BATCH = 32  # the paper doesn't say; this is the default of Keras, which it used
_LEARNING_RATES = {Kind.BIGRU: 0.001, Kind.GOPALAN: 0.01, Kind.CHEN: 0.001}


def fit_published(
    kind: Kind, training: Sequence[Example], validation: Sequence[Example], out: Path, run: Run
) -> Manifest:
    """Writes the weights into `out`."""
    sentences = [sentence_tokens(example.text) for example in training]
    formulas = [formula_tokens(example.formula) for example in training]
    words = sorted({token for tokens in sentences + formulas for token in tokens})
    length = max(map(len, sentences + formulas))
    model = PublishedModel(Manifest(kind=kind, words=[*RESERVED, *words], length=length))
    inputs, targets = model.padded(sentences), model.padded(formulas)
    names = place_names([*training, *validation])

    def losses() -> Iterator[tuple[Tensor, float]]:
        batches = torch.randperm(len(inputs)).split(BATCH)
        for index, batch in enumerate(batches):
            logits = model.network(inputs[batch], targets[batch])
            wanted = targets[batch, : logits.shape[1]]
            yield cross_entropy(logits.flatten(0, 1), wanted.flatten()), index / len(batches)

    fit(
        model.network,
        losses,
        lambda: scores(outcomes(model, validation, names)).accuracy,
        Schedule(run.epochs or EPOCHS, _LEARNING_RATES[kind]),
        run,
    )
    save_file(model.network.state_dict(), out / WEIGHTS)
    return model.manifest
