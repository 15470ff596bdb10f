"""Trains a model of any kind into a folder."""

import json
from operator import attrgetter
from pathlib import Path
from statistics import fmean

import torch

from nl_translator_node.loading import load_model
from nl_translator_node.model_folder import Kind, write_manifest
from nl_translator_node.training.datasets import place_names, read_splits
from nl_translator_node.training.fit_corpus import fit_corpus
from nl_translator_node.training.fit_published import fit_published
from nl_translator_node.training.fit_shapes import fit_shapes
from nl_translator_node.training.grammar import is_corpus
from nl_translator_node.training.loop import Run
from nl_translator_node.training.scoring import calibrated_threshold, outcomes, scores
from wayword_core.errors import InputError

HISTORY = "history.json"


def train(kind: Kind, data: Path, out: Path, run: Run) -> float:
    """`data` holds a data set's splits or, for our own kind, a corpus. Raises InputError.

    Returns the accuracy on the validation split, or on the corpus's held-out phrasings.
    """
    torch.manual_seed(run.seed)
    torch.set_num_threads(1)  # these networks are too small to gain from more
    if is_corpus(data):
        if kind is not Kind.WAYWORD:
            raise InputError(f"{data} is a corpus of tagged phrasings; only wayword learns from it")
        _prepare(out)
        write_manifest(out, fit_corpus(data, out, run))
        best = {
            epoch.member: epoch.accuracy
            for epoch in sorted(run.history, key=attrgetter("accuracy"))
        }
        accuracy = fmean(best.values())
    else:
        training, validation = read_splits(data)
        _prepare(out)
        if kind is Kind.WAYWORD:
            manifest = fit_shapes(training, validation, out, run)
        else:
            manifest = fit_published(kind, training, validation, out, run)
        write_manifest(out, manifest)
        results = outcomes(load_model(out), validation, place_names([*training, *validation]))
        manifest.threshold = calibrated_threshold(results)
        write_manifest(out, manifest)
        accuracy = scores(results).accuracy
    history = [epoch._asdict() for epoch in run.history]
    (out / HISTORY).write_text(json.dumps(history) + "\n", encoding="utf-8")
    return accuracy


def _prepare(out: Path) -> None:
    """Fails now, and not after training, if the folder can't be used."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        (out / HISTORY).touch()
    except OSError as error:
        raise InputError(f"can't write to {out}: {error.strerror}") from error
