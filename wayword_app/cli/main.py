"""The entry point: which commands there are, and the exit status of each kind of error."""

import signal
import sys

import typer

from wayword_app.cli import gridworld, offline, online, training, worlds
from wayword_app.cli.printing import print_aside
from wayword_core.errors import InputError

app = typer.Typer(
    help="Tell a mobile robot where to go, in English.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    online.demo,
    online.sim,
    online.console,
    offline.translate,
    offline.plan,
    offline.run,
    worlds.teach,
    training.train,
    training.evaluate,
):
    app.command()(command)
app.add_typer(gridworld.app, name="gridworld")
app.add_typer(worlds.app, name="world")


def main() -> None:
    # A shell starts a background job with Ctrl-C ignored, but `kill -INT` should still end it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        app(prog_name="wayword")
    except InputError as error:
        print_aside(f"wayword: {error}")
        sys.exit(2)
