"""Real training, on sets small enough to take seconds."""

import json
import shutil
from dataclasses import replace
from itertools import pairwise, permutations, product
from random import Random

import numpy as np
import pytest
import torch
import typer
from typer.testing import CliRunner

from nl_translator_node.graph import load_graph
from nl_translator_node.loading import load_model
from nl_translator_node.model_folder import (
    GRAPH,
    MANIFEST,
    SHIPPED_MODEL,
    WEIGHTS,
    Kind,
    Manifest,
    write_manifest,
)
from nl_translator_node.networks.published import BiGru
from nl_translator_node.networks.tagger import Ensemble, Tagger
from nl_translator_node.shapes import sequence
from nl_translator_node.training import fit_corpus, fit_shapes
from nl_translator_node.training.datasets import read_splits
from nl_translator_node.training.export import export
from nl_translator_node.training.fit_tagger import eager
from nl_translator_node.training.grammar import Grammar, read_sections
from nl_translator_node.training.loop import Run
from nl_translator_node.training.markup import read_markup
from nl_translator_node.training.scoring import Outcome, calibrated_threshold, evaluate
from nl_translator_node.training.train import train
from nl_translator_node.translator import Translator
from nl_translator_node.vocabulary import Vocabulary
from wayword_app.cli import training as cli
from wayword_core.errors import InputError, Refused

WORDINGS = {
    "go to the {0} via the {1}": "F({1} & F {0})",
    "never go from the {0} straight to the {1}": "G({0} -> X !{1})",
}
PAIRS = [
    (text.format(*places), formula.format(*places))
    for text, formula in WORDINGS.items()
    for places in permutations(["lab", "hall", "yard"], 2)
]


@pytest.fixture(scope="module")
def app():
    commands = typer.Typer()
    commands.command()(cli.train)
    commands.command()(cli.evaluate)
    return commands


@pytest.mark.parametrize(
    ("kind", "epochs"), [("bigru", 70), ("gopalan", 25), ("chen", 50), ("wayword", 5)]
)
def test_each_kind_trains_evaluates_and_translates(
    app, tmp_path, write_jsonl, world_with, kind, epochs
):
    data = write_jsonl(tmp_path / "data" / "train.jsonl", PAIRS * 8)
    out = tmp_path / "model"
    arguments = ["--model", kind, "--data", data.parent, "--out", out, "--epochs", epochs]
    assert CliRunner().invoke(app, ["train", *map(str, arguments)]).exit_code == 0
    result = CliRunner().invoke(app, ["evaluate", str(out), "--data", str(data), "--json"])
    assert json.loads(result.stdout) == {"accuracy": 1, "string_accuracy": 1, "examples": 96}

    translator = Translator(world_with("lab", "hall"), out)
    assert str(translator.translate("go to the lab via the hall").formula) == "F(hall & F lab)"
    for text in ("go to the lab via the yard", "go to the lab via the hall backwards"):
        with pytest.raises(Refused):
            translator.translate(text)


def test_the_command_line_offers_every_kind():
    assert [kind.value for kind in cli.ModelKind] == [kind.value for kind in Kind]


def test_the_papers_network_has_the_sizes_of_its_table_1():
    network = BiGru(152)
    assert network(torch.zeros(1, 34, dtype=torch.int64)).shape == (1, 34, 152)
    gru = 2 * 3 * 64 * (100 + 64 + 2)
    assert sum(map(torch.numel, network.parameters())) == 15200 + gru + 129 * 64 + 65 * 152


def train_one_member(training, validation, out):
    torch.manual_seed(0)
    settings = replace(fit_shapes.SETTINGS, members=1)
    write_manifest(out, fit_shapes.fit_shapes(training, validation, out, Run(), settings))


def gridworld_pairs(lengths, connector):
    for length in lengths:
        for order in product(["red", "blue", "green"], repeat=length):
            if any(one == other for one, other in pairwise(order)):
                continue
            formula = str(sequence(order))
            yield "Go to the " + ", go to the ".join(order), formula
            if length > 1:
                said = list(order)
                moved = said.pop(0 if connector == "first" else -2)
                opening = "Go to the " + ", go to the ".join(said)
                yield f"{opening} but {connector} go to the {moved}", formula


@pytest.mark.parametrize("connector", ["first", "before"])
def test_ours_learns_long_sequences_from_short_ones(tmp_path, write_jsonl, connector):
    short = list(gridworld_pairs([1, 2, 3], connector))
    test = write_jsonl(tmp_path / "long.jsonl", gridworld_pairs([4, 5, 6], connector))
    write_jsonl(tmp_path / "data" / "train.jsonl", short)
    train_one_member(*read_splits(tmp_path / "data"), tmp_path)
    scores = evaluate(tmp_path, test)
    assert (len(short), scores.examples) == (39, 336)
    assert scores.accuracy >= 0.99


def test_a_seed_fixes_the_weights(tmp_path, write_jsonl):
    write_jsonl(tmp_path / "train.jsonl", PAIRS)
    weights = []
    for seed in (1, 1, 2):
        train(Kind.WAYWORD, tmp_path, tmp_path / "model", Run(seed, epochs=1))
        weights.append((tmp_path / "model" / WEIGHTS).read_bytes())
    assert weights[0] == weights[1] != weights[2]


def test_ours_reaches_the_papers_accuracy_on_drone(tmp_path, shared):
    drone = shared / "data" / "drone"
    training, _ = read_splits(drone)
    train_one_member(training, training[:50], tmp_path)
    assert evaluate(tmp_path, drone / "validation.jsonl").accuracy > 0.8912


def test_the_corpus_trains_a_working_model(tmp_path, world_with):
    torch.manual_seed(0)
    settings = replace(fit_corpus.SETTINGS, members=1, hidden=32, epochs=1, learning_rate=0.01)
    manifest = fit_corpus.fit_corpus(fit_corpus.CORPUS, tmp_path, Run(), settings, 12_000)
    write_manifest(tmp_path, manifest.model_copy(update={"threshold": 0.0}))
    translation = Translator(world_with("lab", "hall"), tmp_path).translate("go to lab then hall")
    assert str(translation.formula) == "F(lab & F hall)"


def test_every_line_of_the_corpus_is_well_formed():
    sections = read_sections(fit_corpus.CORPUS)
    grammar = Grammar(sections, Random(0))
    texts = [grammar.expand(line.parts, "go") for lines in sections.values() for line in lines]
    assert len(texts) > 10_000
    assert [text for text in texts if not read_markup(text)] == []


def test_the_exported_graph_computes_what_the_module_does(tmp_path):
    manifest = Manifest(kind=Kind.WAYWORD, words=["<unseen>", "go", "to"], labels=["a", "b", "c"])
    ensemble = Ensemble([Tagger(3, 128, 3, 8, 0.1) for _ in range(2)]).eval()
    export(ensemble, tmp_path)
    for length in (2, 31):
        encoded = Vocabulary(manifest.words).encode(
            ["go", "kitchen"] * length, [False, True] * length
        )
        exported = load_graph(tmp_path, manifest)(encoded)
        np.testing.assert_allclose(exported, eager(ensemble)(encoded), atol=2e-3)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (MANIFEST, None, "not a model folder"),
        (MANIFEST, b'{"format": 2, "kind": "wayword", "words": []}', "has format 2"),
        (MANIFEST, b'{"kind": "wayword", "words": ["a"], "labels": ["go"]}', "one model"),
        (MANIFEST, b"{", "Invalid JSON"),
        (WEIGHTS, b"cut short", "can't read"),
        (GRAPH, b"cut short", "can't load"),
    ],
)
def test_a_damaged_model_folder_is_an_input_error(tmp_path, name, content, message):
    folder = shutil.copytree(SHIPPED_MODEL, tmp_path / "model")
    (folder / name).unlink()
    if content:
        (folder / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_model(folder)


def test_the_threshold_shuts_out_all_but_a_few_wrong_answers():
    results = [Outcome(True, confidence=0.99)] * 197
    results += [Outcome(False, confidence=confidence) for confidence in (0.6, 0.7, 0.9)]
    assert 0.7 < calibrated_threshold(results) < 0.71
