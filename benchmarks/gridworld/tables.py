"""Trains the paper's agents and prints its Tables 3 and 4, with the paper's figures beside ours.

    ./run exec python benchmarks/gridworld/tables.py --out DIR [--minutes N]

Table 4's twelve runs come first, then the 48 more that Table 3 averages. Runs already in DIR are
kept or resumed, so `--minutes 0` only prints.
"""

import argparse
import math
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from gridworld_sim.agents.dqn.agent import DqnAgent
from gridworld_sim.agents.dqn.folder import MANIFEST, read_manifest
from gridworld_sim.agents.dqn.settings import Fusion, Replay, Settings
from gridworld_sim.agents.dqn.training import train
from gridworld_sim.agents.evaluation import play, success, without_but
from gridworld_sim.language import TEST_SUBGOALS, Subset, instructions, training_split
from wayword_core.errors import InputError

HELD_OUT = (0.1, 0.3, 0.5, 0.7, 0.9)  # the authors' sweep; Table 4 is at the first
COLUMNS = {
    "Cat": (Fusion.CONCATENATION, Replay.UNIFORM),
    "GA": (Fusion.GATED_ATTENTION, Replay.UNIFORM),
    "Cat + PER": (Fusion.CONCATENATION, Replay.PRIORITISED),
    "GA + PER": (Fusion.GATED_ATTENTION, Replay.PRIORITISED),
}
# Percentages by column. In brackets: on the comma sentences alone.
PAPER_TABLE_3 = {
    Subset.COMMA: ("81.1", "73.3", "89.5", "95.5"),
    Subset.BUT_FIRST: ("82.0 (84.5)", "75.1 (78.1)", "100.0 (100.0)", "96.2 (96.6)"),
    Subset.BUT_BEFORE: ("89.9 (88.7)", "72.9 (76.3)", "100.0 (100.0)", "94.4 (95.0)"),
}
PAPER_TABLE_4 = {
    Subset.COMMA: ("10.7", "3.6", "6.5", "4.8"),
    Subset.BUT_FIRST: ("8.9 (8.3)", "7.4 (6.5)", "17.6 (16.7)", "13.4 (13.1)"),
    Subset.BUT_BEFORE: ("13.4 (13.7)", "7.7 (8.3)", "17.6 (20.8)", "12.5 (12.5)"),
}


class Run(NamedTuple):
    subset: Subset
    column: str
    held_out: float

    def folder(self, out: Path) -> Path:
        fusion, replay = COLUMNS[self.column]
        return out / f"{self.subset.value}_{fusion.value}_{replay.value}_{self.held_out}"


class Score(NamedTuple):
    overall: float
    comma: float


def in_order_of_need() -> Iterator[Run]:
    """The sweep finishes one cell before the next, since only a whole one matches the paper's."""
    columns = sorted(COLUMNS, key=lambda column: COLUMNS[column][1] is Replay.UNIFORM)
    for shares in (HELD_OUT[:1], HELD_OUT[1:]):
        for column, subset, held_out in product(columns, Subset, shares):
            yield Run(subset, column, held_out)


def train_all(out: Path, minutes: float, iterations: int) -> list[Run]:
    """Starts no run after `minutes`. Returns those that are finished."""
    deadline, finished = time.monotonic() + 60 * minutes, []
    for run in in_order_of_need():
        folder, (fusion, replay) = run.folder(out), COLUMNS[run.column]
        is_begun = (folder / MANIFEST).exists()
        if (is_begun and read_manifest(folder).is_finished) or time.monotonic() < deadline:
            settings = Settings(
                subset=run.subset,
                fusion=fusion,
                replay=replay,
                held_out=run.held_out,
                iterations=iterations,
            )
            manifest = train(folder, settings, resume=is_begun)
            cost = f"{manifest.cpu_seconds:.0f} s of CPU"
            print(f"{folder.name}: {manifest.best.success:.1%} in {cost}", file=sys.stderr)
            finished.append(run)
    return finished


def score(run: Run, out: Path, on_test: bool) -> Score:
    trained, _ = training_split(run.subset, run.held_out)
    sentences = instructions(run.subset, TEST_SUBGOALS) if on_test else trained
    results = play(DqnAgent(run.folder(out)), sentences)
    return Score(success(results), success(without_but(results)))


def mean_of(scores: list[Score | None], subset: Subset) -> str:
    """In the paper's form; a dash unless every run is there."""
    found = [each for each in scores if each]
    if len(found) < len(scores):
        return "-"
    overall, comma = (100 * fmean(values) for values in zip(*found, strict=True))
    return f"{overall:.1f}" if subset is Subset.COMMA else f"{overall:.1f} ({comma:.1f})"


def print_table(
    title: str, cell: Callable[[Subset, str], str], paper: Mapping[Subset, tuple[str, ...]] | None
) -> None:
    print(f"\n{title}\n\n| Subset | | {' | '.join(COLUMNS)} |\n|{'---|' * (len(COLUMNS) + 2)}")
    for subset in Subset:
        print(f"| {subset.value} | ours | {' | '.join(cell(subset, c) for c in COLUMNS)} |")
        if paper:
            print(f"| | paper | {' | '.join(paper[subset])} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--out", type=Path, required=True, help="holds a folder for each run")
    parser.add_argument("--minutes", type=float, default=math.inf, help="start no run after this")
    parser.add_argument("--iterations", type=int, default=Settings().iterations)
    options = parser.parse_args()
    try:
        runs, first = train_all(options.out, options.minutes, options.iterations), HELD_OUT[0]
    except InputError as error:
        parser.error(str(error))
    print(f"{len(runs)} runs of {options.iterations} iterations; the paper's have 4000.")
    trained = {run: score(run, options.out, on_test=False) for run in runs}
    tested = {run: score(run, options.out, on_test=True) for run in runs if run.held_out == first}

    def sweep(subset: Subset, column: str) -> list[Score | None]:
        return [trained.get(Run(subset, column, held_out)) for held_out in HELD_OUT]

    print_table(
        "Table 4: success (%) on the test sentences",
        lambda subset, column: mean_of([tested.get(Run(subset, column, first))], subset),
        PAPER_TABLE_4,
    )
    print_table(
        "The same agents on their training sentences",
        lambda subset, column: mean_of(sweep(subset, column)[:1], subset),
        None,
    )
    print_table(
        "Table 3: success (%) on the training sentences, averaged over the sweep",
        lambda subset, column: mean_of(sweep(subset, column), subset),
        PAPER_TABLE_3,
    )
    print_table(
        f"The sweep, with {', '.join(map(str, HELD_OUT))} of the orders held out",
        lambda *cell: ", ".join(f"{100 * s.overall:.0f}" if s else "-" for s in sweep(*cell)),
        None,
    )


if __name__ == "__main__":
    main()
