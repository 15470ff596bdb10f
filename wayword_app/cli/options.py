"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

Text = Annotated[
    str, typer.Argument(help="The command; or -, to read one from each line of input.")
]
WorldFile = Annotated[
    Path | None, typer.Option("--world", help="A world file. The default is the bundled office.")
]
Model = Annotated[Path | None, typer.Option(help="A trained model's folder, in place of ours.")]
Method = Annotated[
    Literal["default", "paper"], typer.Option(help="Our planner, or the first paper's.")
]
IsFormula = Annotated[bool, typer.Option("--formula", help="Read TEXT as a formula, not English.")]
Picture = Annotated[
    Path | None, typer.Option(help="Save a .png of the scene, or a .gif of the drive.")
]
Speech = Annotated[bool, typer.Option("--speech", help="Listen for spoken commands.")]
SpeechSource = Annotated[Literal["microphone", "topic"], typer.Option(help="What to listen to.")]
SpeechModel = Annotated[str, typer.Option(help="A Whisper model's name or folder.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def world_or_default(world: Path | None) -> Path:
    from wayword_core.world import DEFAULT_WORLD

    return world or DEFAULT_WORLD
