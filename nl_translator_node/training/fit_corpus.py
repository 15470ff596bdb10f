"""Trains the shipped model, or one like it, on a corpus of tagged phrasings."""

from collections.abc import Sequence
from pathlib import Path

from nl_translator_node.composer.compose import compose
from nl_translator_node.graph import Network, load_graph
from nl_translator_node.model_folder import Kind, Manifest
from nl_translator_node.places import PlaceMatcher
from nl_translator_node.reading import Meaning
from nl_translator_node.roles import Role
from nl_translator_node.tagging_models import CorpusModel
from nl_translator_node.tokens import Token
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
from nl_translator_node.training.scoring import Outcome, scores
from wayword_core.errors import Refused

CORPUS = Path(__file__).parent / "corpus"
SETTINGS = Settings(
    members=3,
    hidden=96,
    epochs=8,
    batch=64,
    learning_rate=0.004,
    dropout=0.1,
    forgetting=0.15,
)


def fit_corpus(
    folder: Path, out: Path, run: Run, settings: Settings = SETTINGS, per_epoch: int = 50_000
) -> tuple[Manifest, list[Outcome]]:
    """Writes the weights and the graph into `out`. Also gives the results on held-out phrasings.

    Every epoch has freshly generated commands.
    """
    sections = read_sections(folder)
    survey = Generator(sections, run.seed, strangers=False).sample(2 * per_epoch)
    manifest = Manifest(
        kind=Kind.WAYWORD,
        words=commonest_words(survey),
        labels=[role.value for role in Role],
        usage=harmless_usage(survey),
    )
    generator = Generator(sections, run.seed, usage=manifest.usage)
    held_out = Generator(sections, run.seed, held_out=True).sample(per_epoch // 10)

    def accuracy(network: Network) -> float:
        return scores(_outcomes(manifest, network, held_out[: len(held_out) // 5])).accuracy

    ensemble = fit_ensemble(manifest, lambda: generator.sample(per_epoch), accuracy, settings, run)
    export(ensemble, out)
    return manifest, _outcomes(manifest, load_graph(out, manifest), held_out)


def _outcomes(manifest: Manifest, network: Network, sentences: Sequence[Tagged]) -> list[Outcome]:
    """Refusing is right where the true labels refuse too."""
    model, places = CorpusModel(manifest, network), slot_places()
    results = []
    for tokens, labels, _ in sentences:
        try:
            (formula, intent), confidence, doubt = model.read_tokens(tokens, places)
        except Refused:
            results.append(Outcome(right=_true_meaning(tokens, labels, places) is None))
            continue
        true = _true_meaning(tokens, labels, places)
        right = true is not None and intent is true.intent and equivalent(formula, true.formula)
        results.append(Outcome(right, confidence=0.0 if doubt else confidence))
    return results


def _true_meaning(
    tokens: Sequence[Token], labels: Sequence[str], places: PlaceMatcher
) -> Meaning | None:
    try:
        return compose(tokens, labels, places)
    except Refused:
        return None
