"""Trained models for the benchmarks, kept in a folder so that a long run can be resumed."""

import argparse
import json
from pathlib import Path
from typing import NamedTuple

from nl_translator_node.model_folder import Kind
from nl_translator_node.training.loop import Epoch, Run
from nl_translator_node.training.train import HISTORY, train


class Trained(NamedTuple):
    folder: Path
    history: list[Epoch]

    @property
    def seconds(self) -> float:
        """CPU time spent training, summed over an ensemble's members."""
        return sum({epoch.member: epoch.seconds for epoch in self.history}.values())

    def seconds_to(self, accuracy: float) -> float | None:
        """CPU time until the first network first had this validation accuracy."""
        reached = (e.seconds for e in self.history if e.member == 0 and e.accuracy >= accuracy)
        return next(reached, None)


def trained(kind: Kind, data: Path, runs: Path, seed: int, epochs: int | None = None) -> Trained:
    folder = runs / f"{data.name}-{kind.value}-seed{seed}-{epochs or 'default'}"
    record = folder / HISTORY
    if not (record.exists() and record.stat().st_size):
        train(kind, data, folder, Run(seed, epochs))
    return Trained(folder, [Epoch(**epoch) for epoch in json.loads(record.read_text())])


def options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds drone/ and the other sets")
    parser.add_argument(
        "--runs", type=Path, default=Path("build/runs"), help="where models are kept"
    )
    return parser


def print_table(title: str, header: list[str], rows: list[list[str]]) -> None:
    print(f"\n{title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |")
