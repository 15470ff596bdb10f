"""Trains the shipped model, or one like it, on a corpus of tagged phrasings."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from nl_translator_node.composer.compose import compose
from nl_translator_node.model_folder import Kind, Manifest
from nl_translator_node.roles import Role
from nl_translator_node.tagging_models import CorpusModel
from nl_translator_node.training.equivalence import equivalent
from nl_translator_node.training.export import export
from nl_translator_node.training.fit_tagger import (
    Settings,
    Tagged,
    commonest_words,
    fit_ensemble,
)
from nl_translator_node.training.generator import Generator, harmless_usage
from nl_translator_node.training.grammar import read_sections
from nl_translator_node.training.loop import Run
from nl_translator_node.training.markup import slot_places
from wayword_core.errors import Refused

CORPUS = Path(__file__).parent / "corpus"
# Chosen on the development commands in benchmarks/translation, which training never sees.
# Just above two thirds, it lets any one member of three veto a reading.
THRESHOLD = 0.68
SETTINGS = Settings(
    members=3,
    hidden=96,
    epochs=16,
    batch=128,
    learning_rate=0.005,
    dropout=0.1,
    forgetting=0.3,
)


def fit_corpus(
    folder: Path, out: Path, run: Run, settings: Settings = SETTINGS, per_epoch: int = 50_000
) -> Manifest:
    """Writes the weights and the graph into `out`. Every epoch has freshly generated commands.

    Each member is validated on phrasings that it never sees, and that the other members do.
    """
    sections = read_sections(folder)
    survey = Generator(sections, run.seed, strangers=False).sample(3 * per_epoch)
    manifest = Manifest(
        kind=Kind.WAYWORD,
        words=commonest_words(survey),
        threshold=THRESHOLD,
        labels=[role.value for role in Role],
        usage=harmless_usage(survey),
    )
    folds = range(settings.members)
    seen = [Generator(sections, run.seed + fold, fold, usage=manifest.usage) for fold in folds]
    held_out = [Generator(sections, run.seed, fold, True).sample(per_epoch // 50) for fold in folds]
    ensemble = fit_ensemble(
        manifest,
        lambda member: seen[member].sample(per_epoch),
        lambda member, network: _accuracy(CorpusModel(manifest, network), held_out[member]),
        settings,
        run,
    )
    export(ensemble, out)
    return manifest


def _accuracy(model: CorpusModel, sentences: Sequence[Tagged]) -> float:
    """Refusing is right where the true labels refuse too."""
    places = slot_places()
    right = 0
    for tokens, labels, _ in sentences:
        true = guess = None
        with suppress(Refused):
            true = compose(tokens, labels, places)
        with suppress(Refused):
            guess = model.read_tokens(tokens, places).meaning
        if true and guess:
            right += true.intent is guess.intent and equivalent(true.formula, guess.formula)
        else:
            right += true is guess
    return right / len(sentences)
