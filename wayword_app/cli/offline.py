"""The commands that need no ROS."""

import io
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

import wayword_app
from wayword_app.cli.options import (
    AsJson,
    IsFormula,
    Method,
    MethodName,
    Model,
    Picture,
    Text,
    WorldFile,
    world_or_default,
)
from wayword_app.cli.printing import print_report

if TYPE_CHECKING:
    from wayword_app import Report


def translate(
    text: Text, world: WorldFile = None, model: Model = None, as_json: AsJson = False
) -> None:
    """Say what a command means, as a formula and in English."""
    _answer(text, wayword_app.Wayword(world_or_default(world), model).translate, as_json)


def plan(
    text: Text,
    world: WorldFile = None,
    formula: IsFormula = False,
    picture: Picture = None,
    model: Model = None,
    method: Method = MethodName.DEFAULT,
    as_json: AsJson = False,
) -> None:
    """Find a verified trajectory for a command."""
    robot = wayword_app.Wayword(world_or_default(world), model, method.value)
    _answer(text, lambda line: robot.plan(line, formula=formula, picture=picture), as_json)


def run(
    text: Text,
    world: WorldFile = None,
    formula: IsFormula = False,
    picture: Picture = None,
    model: Model = None,
    method: Method = MethodName.DEFAULT,
    as_json: AsJson = False,
) -> None:
    """Have the simulated robot drive a command."""
    robot = wayword_app.Wayword(world_or_default(world), model, method.value)
    _answer(text, lambda line: robot.run(line, formula=formula, picture=picture), as_json)


def _answer(text: str, answer: Callable[[str], "Report"], as_json: bool) -> None:
    if text != "-":
        report = answer(text)
        print_report(report, as_json)
        raise typer.Exit(0 if report.ok else 1)
    for line in io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace"):
        print_report(answer(line.rstrip("\n")), as_json)
        if not as_json:
            print(flush=True)
