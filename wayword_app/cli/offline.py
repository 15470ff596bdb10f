"""The commands that need no ROS."""

import io
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import wayword_app
from wayword_app.cli.options import (
    AsJson,
    IsFormula,
    Method,
    Model,
    Picture,
    SpeechModel,
    Text,
    WorldFile,
    world_or_default,
)
from wayword_app.cli.printing import print_report

if TYPE_CHECKING:
    from wayword_app import Report


def translate(
    text: Annotated[
        list[str], typer.Argument(help="The command, or - for one a line; or sound files.")
    ],
    world: WorldFile = None,
    audio: Annotated[bool, typer.Option("--audio", help="Hear WAV, FLAC or OGG files.")] = False,
    speech_model: SpeechModel = "",
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """Say what a command means, as a formula and in English."""
    robot = wayword_app.Wayword(world_or_default(world), model)
    if audio:
        from wayword_app.hearing import translate_audio

        _print_all(translate_audio(robot, [*map(Path, text)], speech_model), len(text) > 1, as_json)
    else:
        _answer(" ".join(text), robot.translate, as_json)


def plan(
    text: Text,
    world: WorldFile = None,
    formula: IsFormula = False,
    picture: Picture = None,
    model: Model = None,
    method: Method = "default",
    as_json: AsJson = False,
) -> None:
    """Find a verified trajectory for a command."""
    robot = wayword_app.Wayword(world_or_default(world), model, method)
    _answer(text, lambda line: robot.plan(line, formula=formula, picture=picture), as_json)


def run(
    text: Text,
    world: WorldFile = None,
    formula: IsFormula = False,
    picture: Picture = None,
    model: Model = None,
    method: Method = "default",
    as_json: AsJson = False,
) -> None:
    """Have the simulated robot drive a command."""
    robot = wayword_app.Wayword(world_or_default(world), model, method)
    _answer(text, lambda line: robot.run(line, formula=formula, picture=picture), as_json)


def _answer(text: str, answer: Callable[[str], "Report"], as_json: bool) -> None:
    lines: Iterable[str] = [text]
    if text == "-":
        stdin = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
        lines = (line.rstrip("\n") for line in stdin)
    _print_all(map(answer, lines), text == "-", as_json)


def _print_all(reports: Iterable["Report"], is_batch: bool, as_json: bool) -> None:
    for report in reports:
        print_report(report, as_json)
        if not is_batch:
            raise typer.Exit(0 if report.ok else 1)
        if not as_json:
            print(flush=True)
