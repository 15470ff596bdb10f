"""The `train` and `evaluate` commands."""

import json
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer


class ModelKind(str, Enum):
    """The values of `model_folder.Kind`, which is too slow to import for `--help`."""

    BIGRU = "bigru"
    GOPALAN = "gopalan"
    CHEN = "chen"
    WAYWORD = "wayword"


AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def train(
    data: Annotated[
        Path, typer.Option(help="A folder with train and validation files, or a corpus.")
    ],
    out: Annotated[Path, typer.Option(help="The folder to write the model into.")],
    model: Annotated[
        ModelKind, typer.Option(help="Ours, the paper's Bi-GRU, or one of its two baselines.")
    ] = ModelKind.WAYWORD,
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="Seeds every random choice.")] = 0,
    epochs: Annotated[int | None, typer.Option(min=1, help="Default: the model's own.")] = None,
    as_json: AsJson = False,
) -> None:
    """Train a translator on commands and their formulas."""
    from rich.console import Console
    from rich.progress import Progress

    from nl_translator_node.model_folder import Kind
    from nl_translator_node.training.loop import Epoch, Run
    from nl_translator_node.training.train import train as train_model

    with Progress(console=Console(stderr=True), transient=True) as progress:
        bar = progress.add_task("Reading the data", total=None)

        def show(epoch: Epoch, total: int) -> None:
            state = f"loss {epoch.loss:.3f}, validation {epoch.accuracy:.1%}"
            progress.update(bar, advance=1, total=total, description=state)
            if not progress.console.is_terminal:
                progress.console.print(f"epoch {len(run.history)} of {total}: {state}")

        run = Run(seed, epochs, show)
        accuracy = train_model(Kind(model.value), data, out, run)
    summary = {"model": str(out), "validation_accuracy": accuracy}
    typer.echo(json.dumps(summary) if as_json else f"Wrote {out}; validation {accuracy:.1%}.")


def evaluate(
    model_dir: Annotated[Path, typer.Argument(help="A folder written by `wayword train`.")],
    data: Annotated[Path, typer.Option(help="Commands and their formulas.")],
    as_json: AsJson = False,
) -> None:
    """Measure how often a model gives the right formula."""
    from nl_translator_node.training.scoring import evaluate as evaluate_model

    scores = evaluate_model(model_dir, data)
    typer.echo(
        json.dumps(scores._asdict())
        if as_json
        else f"accuracy {scores.accuracy:.4f}, string_accuracy {scores.string_accuracy:.4f}, "
        f"on {scores.examples} commands"
    )
