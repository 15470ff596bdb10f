"""The console's connection: to the running stack, or to a simulation of its own."""

import math
import os
import shutil
import sys
import tempfile
import textwrap
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import String

from viz_node.node import ViewFeed
from viz_node.view import View
from wayword_app.cli.printing import plain
from wayword_app.stack import Stack
from wayword_core.errors import InputError
from wayword_core.state import Activity
from wayword_ros import qos
from wayword_ros.supervisor import ChildFailed, Supervisor, private_environment

SEARCH_TIME = 7.0  # seconds to look for a running stack; DDS announces one every 3 s
STATUS_LAG = 0.5  # seconds


class Link:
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
        is_fresh = time.monotonic() < self._said_at + STATUS_LAG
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

    def wait_for_world(self, seconds: float) -> None:
        """So that the first Tab has names, and the first reply a way back."""
        deadline = time.monotonic() + seconds
        while self.view is None and time.monotonic() < deadline:
            time.sleep(0.05)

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


@contextmanager
def connected(stack: Stack, own_simulation: bool) -> Iterator[Link]:
    with ExitStack() as cleanup:
        if not own_simulation:
            print("Looking for a running stack.", flush=True)
            link = Link(stack.namespace)
            cleanup.callback(link.close)
            if link.finds_executor(SEARCH_TIME):
                link.wait_for_world(SEARCH_TIME)
                print("Connected to the running stack.")
                yield link
                return
            link.close()
        print("Starting a simulation, which no real robot can hear.", flush=True)
        os.environ.update(private_environment())
        log = cleanup.enter_context(tempfile.TemporaryFile())
        supervisor = cleanup.enter_context(stack.started({}, log))
        link = Link(stack.namespace)
        cleanup.callback(link.close)
        link.supervisor = supervisor
        while link.activity is Activity.STARTING and not link.failure:
            time.sleep(0.1)
        if link.failure:
            log.seek(0)
            raise InputError(f"{link.failure}:\n{log.read().decode(errors='replace')[-2000:]}")
        yield link
