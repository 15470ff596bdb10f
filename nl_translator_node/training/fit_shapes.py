"""Trains our architecture on any pairs of a sentence and a formula."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from nl_translator_node.graph import Network
from nl_translator_node.model_folder import Kind, Manifest, Shapes
from nl_translator_node.places import PlaceMatcher
from nl_translator_node.roles import ORDER_ROLES, Role
from nl_translator_node.shapes import SEQUENCE, as_sequence, with_repeats_marked
from nl_translator_node.tagging_models import learnt_names, plain_tokens, tagging_model
from nl_translator_node.tokens import Token
from nl_translator_node.training.alias_finder import find_aliases, never_named
from nl_translator_node.training.alignment import Labelling, labellings, most_consistent
from nl_translator_node.training.datasets import Example, place_names
from nl_translator_node.training.export import export
from nl_translator_node.training.fit_tagger import Settings, Tagged, commonest_words, fit_ensemble
from nl_translator_node.training.loop import Run
from nl_translator_node.training.scoring import outcomes, scores
from nl_translator_node.training.shape_finder import ShapeFinder, with_holes
from nl_translator_node.vocabulary import dictionary
from wayword_core.errors import InputError

SETTINGS = Settings(
    members=3,
    hidden=64,
    epochs=25,
    batch=32,
    learning_rate=0.004,
    dropout=0.1,
    forgetting=1.0,  # on sets this small, the pretrained vectors alone generalise better
)
_FEWEST_VALIDATED = 400  # after each epoch; a much larger split is thinned
_FEWEST_PER_EPOCH = 200  # sentences; a smaller set is repeated


def fit_shapes(
    training: Sequence[Example],
    validation: Sequence[Example],
    out: Path,
    run: Run,
    settings: Settings = SETTINGS,
) -> Manifest:
    """Writes the weights and the graph into `out`."""
    shapes, sentences = label(training)
    roles = [role.value for role in (Role.NONE, *ORDER_ROLES)]
    manifest = Manifest(
        kind=Kind.WAYWORD,
        words=commonest_words(sentences),
        labels=[*roles, SEQUENCE, *shapes.families],
        shapes=shapes,
    )
    names = place_names([*training, *validation])

    sample = validation[:: max(1, len(validation) // _FEWEST_VALIDATED)]

    def accuracy(_: int, network: Network) -> float:
        return scores(outcomes(tagging_model(manifest, network), sample, names)).accuracy

    epoch = sentences * max(1, _FEWEST_PER_EPOCH // len(sentences))
    export(fit_ensemble(manifest, lambda _: epoch, accuracy, settings, run), out)
    return manifest


def label(examples: Sequence[Example]) -> tuple[Shapes, list[Tagged]]:
    """The shapes, and each distinct wording once, weighted by how often it occurs."""
    sequences = [order for example in examples if (order := as_sequence(example.formula))]
    repeats_count = any(len(set(order)) < len(order) for order in sequences)
    shapes = Shapes(families={}, aliases={}, never_named=[], repeats_count=repeats_count)
    shapes.never_named = never_named(examples, _tokenised(examples, shapes))
    shapes.aliases = find_aliases(examples, _tokenised(examples, shapes), shapes.never_named)
    sentences = _tokenised(examples, shapes)
    if not repeats_count:
        sentences = [with_repeats_marked(tokens) for tokens in sentences]

    explained = _explained(examples, sentences, shapes)
    counts: Counter[tuple[tuple[str, ...], str, tuple[Labelling, ...]]] = Counter()
    wordings: dict[tuple[str, ...], list[Token]] = {}
    for tokens, (family, candidates) in zip(sentences, explained, strict=True):
        if candidates:
            words = tuple(token.word for token in tokens)
            counts[words, family, candidates] += 1
            wordings[words] = tokens
    if not counts:
        raise InputError("no formula could be lined up with the places that its sentence names")
    chosen = most_consistent([wordings[key[0]] for key in counts], [key[2] for key in counts])
    tagged = []
    for ((words, family, _), count), labelling in zip(counts.items(), chosen, strict=True):
        roles = iter(labelling)
        labels = [(next(roles) if token.mention else Role.NONE).value for token in wordings[words]]
        tagged.append(Tagged(wordings[words], [family, *labels[1:]], count**0.5))
    return shapes, tagged


def _tokenised(examples: Sequence[Example], shapes: Shapes) -> list[list[Token]]:
    places = PlaceMatcher(learnt_names(place_names(examples), shapes), dictionary().rows)
    tokenise = cache(lambda text: plain_tokens(text, places))
    return [tokenise(example.text) for example in examples]


def _explained(
    examples: Sequence[Example], sentences: Sequence[Sequence[Token]], shapes: Shapes
) -> list[tuple[str, tuple[Labelling, ...]]]:
    """Each example's family, and the labellings that give its formula. Fills in the families."""
    named = [tuple(t.mention.places[0] for t in tokens if t.mention) for tokens in sentences]
    cases = [(example.formula, each) for example, each in zip(examples, named, strict=True)]
    explained = {}
    holed = {}
    for case in dict.fromkeys(cases):
        order = as_sequence(case[0])
        if order and (candidates := labellings(case[1], [order])):
            explained[case] = SEQUENCE, tuple(candidates)
        else:
            holed[case] = with_holes(*case)
    finder = ShapeFinder([(holed[c][0], len(holed[c][1])) for c in cases if c in holed])
    for case, (formula, used) in holed.items():
        family, orders = finder.explain(formula, used)
        explained[case] = family, tuple(labellings(case[1], orders))
    shapes.families = dict(finder.families)
    return [explained[case] for case in cases]
