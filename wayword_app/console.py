"""A terminal in which to talk to the robot."""

import re
import sys
import time
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.styles import Style

from viz_node.roles import Role, roles_of
from viz_node.view import View
from wayword_app.cli.printing import plain
from wayword_app.console_link import SEARCH_TIME, STATUS_LAG, Link, connected
from wayword_app.stack import Stack
from wayword_core.state import Activity
from wayword_core.storage import state_folder

_MARKS = {Role.DONE: "\u2713", Role.NEXT: "\u25b6", Role.LATER: "\u00b7", Role.FORBIDDEN: "\u2717"}
_STYLE = Style.from_dict(
    {
        "bottom-toolbar": "noreverse",
        "state": "reverse",
        "done": "ansigreen",
        "next": "ansiyellow bold",
        "later": "ansiblue",
        "forbidden": "ansired",
    }
)


class PlaceCompleter(Completer):
    """Completes a name or an alias from any of the last few words."""

    def __init__(self, link: Link) -> None:
        self._link = link

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed, view = document.text_before_cursor, self._link.view
        places = view.world.places.values() if view else ()
        starts = [word.start() for word in re.finditer(r"\S+", typed)][-6:] + [
            len(typed)
        ] * typed.endswith(" ")
        for start in starts:
            stem = typed[start:].casefold()
            names = [
                n for p in places for n in (p.name, *p.aliases) if n.casefold().startswith(stem)
            ]
            if names:
                yield from (Completion(name, start - len(typed)) for name in sorted(names))
                return


def progress_line(view: View | None) -> StyleAndTextTuples:
    """The state, then each place of the mission in the order of its formula, marked by its role."""
    if view is None:
        return [("class:state", " starting ")]
    state, names = view.state, view.world_with_here.names
    roles = roles_of(state, view.visited)
    line: StyleAndTextTuples = [("class:state", f" {state.activity.value} ")]
    for name in dict.fromkeys([*(node.name for node in state.formula.walk()), *roles]):
        if name in roles and name in names:
            line.append(
                (f"class:{roles[name].value}", f"  {_MARKS[roles[name]]} {plain(names[name])}")
            )
    return [*line, ("", f"  {plain(state.problem)}")]


def run_console(stack: Stack, own_simulation: bool) -> bool:
    """Returns on Ctrl-D or "quit", having stopped the robot; False if a piped line went wrong."""
    with connected(stack, own_simulation) as link:
        try:
            if not sys.stdin.isatty():
                return _read_script(link)
            _converse(link)
            return True
        finally:
            if link.may_be_busy:
                link.say("stop")
                link.replied.wait(2.0)


def _converse(link: Link) -> None:
    print(
        "Type a command, or 'help'. Tab completes a place, Ctrl-C stops the robot, Ctrl-D leaves."
    )
    state_folder().mkdir(parents=True, exist_ok=True)
    session: PromptSession[str] = PromptSession(
        "> ",
        history=FileHistory(state_folder() / "console_history"),
        completer=PlaceCompleter(link),
        complete_while_typing=False,
        bottom_toolbar=lambda: progress_line(link.view),
        refresh_interval=0.25,
        style=_STYLE,
    )
    with patch_stdout():
        while True:
            try:
                text = session.prompt().strip()
            except KeyboardInterrupt:
                text = "stop"
            except EOFError:
                return
            if text.lower() in ("quit", "exit"):
                return
            if text:
                link.say(text)


def _read_script(link: Link) -> bool:
    """Sends piped lines one by one. Later ones may rely on earlier, so one that fails ends it."""
    for line in filter(str.strip, sys.stdin):
        link.say(line.strip())
        if not link.replied.wait(30.0):
            return False
        time.sleep(STATUS_LAG)
        while link.activity in (Activity.PLANNING, Activity.DRIVING, Activity.WAITING):
            if not link.finds_executor(SEARCH_TIME):
                return False
            time.sleep(0.1)
        if link.last_reply.startswith(("I won't", "I can't", "I have stopped", "I have paused")):
            return False
    return True
