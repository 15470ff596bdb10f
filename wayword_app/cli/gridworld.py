"""The `gridworld train` and `gridworld evaluate` commands."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from wayword_app.cli.options import AsJson, Model

app = typer.Typer(help="The multi-goal gridworld and its agents.", no_args_is_help=True)

# The values of the gridworld's enumerations, which are too slow to import for `--help`.
SubsetName = Literal["comma", "but-first", "but-before"]
FusionName = Literal["cat", "ga"]
ReplayName = Literal["uniform", "prioritised"]
UpdateName = Literal["stored", "standard", "double"]
PrecisionName = Literal["auto", "float32", "bfloat16"]

_SUBSET_HELP = "The language: commas alone, or with one more connector."


@app.command()
def train(
    out: Annotated[Path, typer.Option(help="The folder for the agent and its learning curves.")],
    subset: Annotated[
        SubsetName | None, typer.Option(help=_SUBSET_HELP, show_default="comma")
    ] = None,
    fusion: Annotated[
        FusionName | None,
        typer.Option(help="Concatenation or gated attention.", show_default="cat"),
    ] = None,
    replay: Annotated[ReplayName | None, typer.Option(show_default="prioritised")] = None,
    update: Annotated[
        UpdateName | None,
        typer.Option(help="The authors' targets, DQN's or Double DQN's.", show_default="stored"),
    ] = None,
    discount: Annotated[
        float | None, typer.Option(show_default="1 for stored targets, else 0.9")
    ] = None,
    held_out: Annotated[
        float | None, typer.Option(help="The share of orders not trained on.", show_default="0.1")
    ] = None,
    iterations: Annotated[
        int | None, typer.Option(help="Gradient steps.", show_default="4000")
    ] = None,
    precision: Annotated[PrecisionName | None, typer.Option(show_default="auto")] = None,
    seed: Annotated[int | None, typer.Option(show_default="0")] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Continue the folder's run, with its own settings.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Train the second paper's dueling DQN from reward."""
    from rich.console import Console
    from rich.progress import Progress

    from gridworld_sim.agents.loading import require_torch

    require_torch()
    from gridworld_sim.agents.dqn.folder import CURVES, Manifest
    from gridworld_sim.agents.dqn.settings import Settings
    from gridworld_sim.agents.dqn.training import train as train_agent

    settings = Settings.chosen(
        subset=subset,
        fusion=fusion,
        replay=replay,
        update=update,
        discount=discount,
        held_out=held_out,
        iterations=iterations,
        precision=precision,
        seed=seed,
    )
    with Progress(console=Console(stderr=True), transient=True) as progress:
        bar = progress.add_task("Starting", total=None)

        def show(run: Manifest) -> None:
            point, total = run.curves[-1], run.settings.iterations
            state = f"success {point.success:.0%}, loss {point.loss:.3f}"
            progress.update(bar, completed=point.iteration, total=total, description=state)
            if not progress.console.is_terminal:
                progress.console.print(f"iteration {point.iteration} of {total}: {state}")

        best = train_agent(out, settings, resume, show).best
    summary = {"agent": str(out), "kept_iteration": best.iteration, "train_success": best.success}
    typer.echo(
        json.dumps(summary)
        if as_json
        else f"Wrote {out} with the weights of iteration {best.iteration}, which succeed on "
        f"{best.success:.1%} of the training sentences. The curves are in {out / CURVES}."
    )


@app.command()
def evaluate(
    agent: Annotated[str, typer.Option(help="logic, or a trained DQN's folder.")] = "logic",
    subset: Annotated[
        SubsetName | None, typer.Option(help=_SUBSET_HELP, show_default="a DQN's own, else comma")
    ] = None,
    model: Model = None,
    subgoals: Annotated[
        int | None,
        typer.Option(help="Test on drawn sentences of this length, not on the paper's split."),
    ] = None,
    episodes: Annotated[int, typer.Option(min=1, help="How many sentences to draw.")] = 200,
    random_layouts: Annotated[
        bool, typer.Option("--random-layouts", help="Draw a layout for each episode.")
    ] = False,
    size: Annotated[int, typer.Option(help="The side of a random layout, in cells.")] = 10,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the sentences and layouts.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Measure how often an agent visits the objects in the right order."""
    from gridworld_sim.agents import evaluation
    from gridworld_sim.agents.loading import load_agent
    from gridworld_sim.language import Subset

    player = load_agent(agent, model)
    language = Subset(subset or player.subset or Subset.COMMA)
    test = None if subgoals is None else evaluation.drawn_test(language, subgoals, episodes, seed)
    layout = "random" if random_layouts else "paper"
    scores = evaluation.evaluate(player, language, test, seed, layout=layout, size=size)
    if as_json:
        typer.echo(json.dumps({"agent": agent, "subset": language.value, **asdict(scores)}))
        return
    for name, value in asdict(scores).items():
        if value is not None:
            typer.echo(f"{name:>20}  {value:.4g}")
