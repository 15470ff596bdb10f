"""The arguments and options that several commands share."""

from enum import Enum
from pathlib import Path
from typing import Annotated

import typer


class MethodName(str, Enum):
    DEFAULT = "default"
    PAPER = "paper"


Text = Annotated[
    str, typer.Argument(help="The command; or -, to read one from each line of input.")
]
WorldFile = Annotated[
    Path | None, typer.Option("--world", help="A world file. The default is the bundled office.")
]
Model = Annotated[Path | None, typer.Option(help="A trained model's folder, in place of ours.")]
Method = Annotated[MethodName, typer.Option(help="Our planner, or the first paper's.")]
IsFormula = Annotated[bool, typer.Option("--formula", help="Read TEXT as a formula, not English.")]
Picture = Annotated[
    Path | None, typer.Option(help="Save a .png of the scene, or a .gif of the drive.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def world_or_default(world: Path | None) -> Path:
    from wayword_core.world import DEFAULT_WORLD

    return world or DEFAULT_WORLD
