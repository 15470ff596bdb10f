"""A terminal in which to talk to a running stack, or to a simulation of its own."""

import math
import os
import re
import shutil
import sys
import tempfile
import textwrap
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import rclpy
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.styles import Style
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import String

from viz_node.node import ViewFeed
from viz_node.roles import Role, roles_of
from viz_node.view import View
from wayword_app.cli.printing import plain
from wayword_app.stack import Stack
from wayword_core.errors import InputError
from wayword_core.state import Activity
from wayword_core.storage import state_folder
from wayword_ros import qos
from wayword_ros.supervisor import ChildFailed, Supervisor, private_environment

_SEARCH_TIME = 3.0  # seconds to look for a running stack
_STATUS_LAG = 0.5  # seconds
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


class _Link:
    """The topics of one stack, served by a thread. Replies are printed as they come."""

    def __init__(self, namespace: str) -> None:
        self.supervisor: Supervisor | None = None
        self.failure: ChildFailed | None = None
        self.replied = threading.Event()
        self.last_reply = ""
        self._said_at = -math.inf
        self._context, self._closing = rclpy.Context(), threading.Event()
        rclpy.init(context=self._context, signal_handler_options=SignalHandlerOptions.NO)
        self._node = rclpy.create_node("console", namespace=namespace, context=self._context)
        self._feed = ViewFeed(self._node)
        self._command = self._node.create_publisher(String, "command", qos.EVENTS)
        self._node.create_subscription(String, "reply", self._print, qos.EVENTS)
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()

    @property
    def view(self) -> View | None:
        return self._feed.view

    @property
    def activity(self) -> Activity:
        return self.view.state.activity if self.view else Activity.STARTING

    @property
    def may_be_busy(self) -> bool:
        """The status lags a little behind a command."""
        is_fresh = time.monotonic() < self._said_at + _STATUS_LAG
        return is_fresh or self.activity not in (Activity.IDLE, Activity.STARTING)

    def finds_executor(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not (
            self._command.get_subscription_count() and self._node.count_publishers("status")
        ):
            if self.failure or time.monotonic() > deadline:
                return False
            time.sleep(0.05)
        return True

    def say(self, text: str) -> None:
        self.replied.clear()
        self._said_at = time.monotonic()
        if self._command.get_subscription_count():
            self._command.publish(String(data=text.encode(errors="replace").decode()))
        else:
            print("Nobody heard that: the executor is not running.")

    def close(self) -> None:
        if not self._closing.is_set():
            self._closing.set()
            self._thread.join()
            self._node.destroy_node()
            rclpy.shutdown(context=self._context)

    def _print(self, reply: String) -> None:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
        print(textwrap.fill(plain(reply.data), width), flush=True)
        self.last_reply = reply.data
        self.replied.set()

    def _serve(self) -> None:
        executor = SingleThreadedExecutor(context=self._context)
        executor.add_node(self._node)
        while not self._closing.is_set():
            executor.spin_once(timeout_sec=0.1)
            try:
                if self.supervisor and not self.failure:
                    self.supervisor.tend()
            except ChildFailed as error:
                self.failure = error
        executor.shutdown()


class PlaceCompleter(Completer):
    """Completes a name or an alias from any of the last few words."""

    def __init__(self, link: _Link) -> None:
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
    with _connected(stack, own_simulation) as link:
        try:
            if not sys.stdin.isatty():
                return _read_script(link)
            _converse(link)
            return True
        finally:
            if link.may_be_busy:
                link.say("stop")
                link.replied.wait(2.0)


@contextmanager
def _connected(stack: Stack, own_simulation: bool) -> Iterator[_Link]:
    with ExitStack() as cleanup:
        if not own_simulation:
            link = _Link(stack.namespace)
            cleanup.callback(link.close)
            if link.finds_executor(_SEARCH_TIME):
                print("Connected to the running stack.")
                yield link
                return
            link.close()
        print("Starting a simulation, which no real robot can hear.", flush=True)
        os.environ.update(private_environment())
        log = cleanup.enter_context(tempfile.TemporaryFile())
        supervisor = cleanup.enter_context(stack.started({}, log))
        link = _Link(stack.namespace)
        cleanup.callback(link.close)
        link.supervisor = supervisor
        while link.activity is Activity.STARTING and not link.failure:
            time.sleep(0.1)
        if link.failure:
            log.seek(0)
            raise InputError(f"{link.failure}:\n{log.read().decode(errors='replace')[-2000:]}")
        yield link


def _converse(link: _Link) -> None:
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


def _read_script(link: _Link) -> bool:
    """Sends piped lines one by one. Later ones may rely on earlier, so one that fails ends it."""
    for line in filter(str.strip, sys.stdin):
        link.say(line.strip())
        if not link.replied.wait(30.0):
            return False
        time.sleep(_STATUS_LAG)
        while link.activity in (Activity.PLANNING, Activity.DRIVING, Activity.WAITING):
            if not link.finds_executor(_SEARCH_TIME):
                return False
            time.sleep(0.1)
        if link.last_reply.startswith(("I won't", "I can't", "I have stopped", "I have paused")):
            return False
    return True
