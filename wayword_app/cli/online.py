"""The commands that start ROS nodes."""

import contextlib
import shutil
from pathlib import Path
from typing import Annotated

import typer

from wayword_app.cli.options import (
    AsJson,
    Method,
    Model,
    Speech,
    SpeechModel,
    SpeechSource,
    WorldFile,
    world_or_default,
)
from wayword_app.cli.printing import print_aside, print_report

_TOUR = "go to the kitchen, then the lab, then the library, and stay out of the hallway"
_UNWATCHED_SPEED = 8.0
_SPEED_HELP = "Times faster than real time."


def demo(
    text: Annotated[str | None, typer.Argument(help="The command.")] = None,
    world: WorldFile = None,
    picture: Annotated[Path, typer.Option(help="A .png or .gif to save.")] = Path(
        "wayword-demo.png"
    ),
    speed: Annotated[float | None, typer.Option(min=0.1, max=50, help=_SPEED_HELP)] = None,
    model: Model = None,
    method: Method = "default",
    as_json: AsJson = False,
) -> None:
    """Start the nodes, send a command, show progress, save a picture and exit."""
    from wayword_app.stack import Stack, can_launch, require_ros
    from wayword_ros.nodes import has_display

    if world and text is None:
        raise typer.BadParameter(
            "give a command that names places of your world", param_hint="TEXT"
        )
    require_ros()
    from wayword_app.demo import run_demo

    watched = can_launch() and has_display() and shutil.which("rviz2")
    speed = speed or (2.0 if watched else _UNWATCHED_SPEED)
    stack = Stack(world_or_default(world), model, method, speed)
    text = _TOUR if text is None else text
    print_aside(f'The command: "{text}"')
    report = run_demo(stack, text, picture, print_aside)
    print_report(report, as_json)
    print_aside(f"The picture is {picture}")
    raise typer.Exit(0 if report.ok else 1)


def sim(
    world: WorldFile = None,
    speed: Annotated[float, typer.Option(min=0.1, max=50, help=_SPEED_HELP)] = 1.0,
    model: Model = None,
    method: Method = "default",
    namespace: Annotated[str, typer.Option(help="Gives a second robot.")] = "",
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Read back and wait for 'yes'.")
    ] = False,
    speech: Speech = False,
    speech_source: SpeechSource = "microphone",
    speech_model: SpeechModel = "",
) -> None:
    """Start the nodes of sim.launch.py, and keep them up until Ctrl-C."""
    from wayword_app.stack import Stack

    with contextlib.suppress(KeyboardInterrupt):
        stack = Stack(
            world_or_default(world),
            model,
            method,
            speed,
            namespace,
            speech,
            speech_source,
            speech_model,
        )
        stack.keep_up({"confirm": confirm})


def console(
    world: Annotated[
        Path | None, typer.Option(help="Simulate this world, whatever is running.")
    ] = None,
    speed: Annotated[float, typer.Option(min=0.1, max=50, help=_SPEED_HELP)] = 1.0,
    model: Model = None,
    namespace: Annotated[str, typer.Option(help="The robot's namespace.")] = "",
    speech: Speech = False,
    speech_source: SpeechSource = "microphone",
    speech_model: SpeechModel = "",
) -> None:
    """Talk to the running stack; if there is none, start a simulation."""
    from wayword_app.stack import Stack, require_ros

    require_ros()
    from wayword_app.console import run_console

    stack = Stack(
        world_or_default(world),
        model,
        "default",
        speed,
        namespace,
        speech,
        speech_source,
        speech_model,
    )
    raise typer.Exit(0 if run_console(stack, own_simulation=world is not None or speech) else 1)
