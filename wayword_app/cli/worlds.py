"""The commands that set a building up and teach it."""

import json
from pathlib import Path
from typing import Annotated

import typer

import wayword_app
from wayword_app.cli.options import AsJson, Model, WorldFile, world_or_default
from wayword_app.cli.printing import plain, print_report

app = typer.Typer(help="Make, check and export world files.", no_args_is_help=True)

_File = Annotated[Path | None, typer.Argument(help="The world file; --world does as well.")]


@app.command()
def new(
    map_file: Annotated[Path, typer.Argument(metavar="MAP.yaml", help="A Nav2 map.")],
    out: Annotated[Path, typer.Option(help="The world file to write.")] = Path("world.yaml"),
    as_json: AsJson = False,
) -> None:
    """Write a starter world file, and a picture of the map with a metre grid."""
    from wayword_app.world_tools import new_world

    picture = out.with_suffix(".png")
    new_world(map_file, out, picture)
    _print(f"Wrote {out} and {picture}.", as_json, world=str(out), picture=str(picture))


@app.command()
def check(
    file: _File = None,
    world: WorldFile = None,
    picture: Annotated[Path, typer.Option(help="The .png to save.")] = Path("world-check.png"),
    as_json: AsJson = False,
) -> None:
    """Draw a world, and report places that are off the map, unreachable or ambiguous."""
    from wayword_app.world_tools import draw_world, problems_of

    robot = wayword_app.Wayword(world_or_default(file or world))
    draw_world(robot.world, picture)
    problems = list(problems_of(robot))
    summary = (
        f"{len(robot.world.places)} places, {len(problems)} problems; the picture is {picture}."
    )
    _print("\n".join([*problems, summary]), as_json, problems=problems, picture=str(picture))
    raise typer.Exit(1 if problems else 0)


@app.command()
def export(
    file: _File = None,
    world: WorldFile = None,
    out: Annotated[Path, typer.Option(help="The world file to write.")] = Path("exported.yaml"),
    as_json: AsJson = False,
) -> None:
    """Write a world file that also holds the places taught in this world."""
    from wayword_app.world_tools import export_world

    taught = export_world(world_or_default(file or world), out)
    _print(f"Wrote {out}, with {taught} taught places.", as_json, world=str(out), taught=taught)


def teach(
    text: Annotated[str | None, typer.Argument(help="The wording.")] = None,
    means: Annotated[str | None, typer.Option(help="What it means: English, or a formula.")] = None,
    formula: Annotated[bool, typer.Option("--formula", help="--means is a formula.")] = False,
    undo: Annotated[
        bool, typer.Option("--undo", help="Forget TEXT, or the last one taught.")
    ] = False,
    listing: Annotated[bool, typer.Option("--list", help="List what has been taught.")] = False,
    world: WorldFile = None,
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """Teach what a wording means in a world; list such corrections, or undo one."""
    if [bool(text and means), undo, listing].count(True) != 1:
        raise typer.BadParameter("give TEXT and --means, or --undo, or --list")
    robot = wayword_app.Wayword(world_or_default(world), model)
    if listing:
        for taught in robot.world.corrections:
            _print(f'"{taught.text}" means {taught.formula}', as_json, **taught._asdict())
        return
    report = robot.teach(text, means, formula=formula) if text and means else robot.unteach(text)
    print_report(report, as_json)
    raise typer.Exit(0 if report.ok else 1)


def _print(for_people: str, as_json: bool, **for_programs: object) -> None:
    print(json.dumps(for_programs) if as_json else plain(for_people))
