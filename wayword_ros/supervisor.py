"""Runs a stack as child processes, where there is no `ros2 launch`."""

import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from typing import IO

from wayword_core.errors import InputError
from wayword_ros.nodes import BAD_INPUT, NodeSpec, loopback_environment

_GRACE = 8.0  # seconds for a child to end before it is killed
_RESTART_DELAY = 1.0  # seconds
_PRIVATE_DOMAINS = range(30, 101)  # higher ones share ports with Linux's ephemeral range


class ChildFailed(InputError):
    """A child ended for good. It has said why on standard error."""


def node_command(spec: NodeSpec, namespace: str = "") -> list[str]:
    """The command line that starts one node."""
    remappings = {**spec.remappings, **({"__ns": "/" + namespace.strip("/")} if namespace else {})}
    command = [sys.executable, "-m", f"{spec.folder}.node", "--ros-args"]
    for name, value in spec.parameters.items():
        command += ["-p", f"{name}:={json.dumps(value, ensure_ascii=False)}"]  # JSON is YAML
    for source, target in remappings.items():
        command += ["-r", f"{source}:={target}"]
    return command


def private_environment() -> dict[str, str]:
    """The variables for a stack that nothing else should hear: loopback, and an unused domain."""
    taken = os.environ.get("ROS_DOMAIN_ID")
    domains = [domain for domain in _PRIVATE_DOMAINS if str(domain) != taken]
    random.SystemRandom().shuffle(domains)
    return {**loopback_environment(), "ROS_DOMAIN_ID": str(next(filter(_is_unused, domains)))}


def _is_unused(domain: int) -> bool:
    first_unicast_port = 7410 + 250 * domain  # from the RTPS specification
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.bind(("127.0.0.1", first_unicast_port))
        except OSError:
            return False
    return True


class Supervisor:
    """A context in which named commands run; none outlives it.

    Children print to `log`, or else to standard error.
    """

    def __init__(
        self,
        commands: Mapping[str, Sequence[str]],
        restart: bool = True,
        log: IO[bytes] | None = None,
    ) -> None:
        self.children: dict[str, subprocess.Popen[bytes]] = {}
        self._commands = commands
        self._restart, self._log = restart, log
        self._started: dict[str, float] = {}

    def __enter__(self) -> "Supervisor":
        try:
            for name in self._commands:
                self._start(name)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        # A second Ctrl-C must not cut the clearing up short.
        endings = (signal.SIGINT, signal.SIGTERM)
        handlers = [signal.signal(number, signal.SIG_IGN) for number in endings]
        for name, child in self.children.items():
            # Until a node has its own handler, Python would answer SIGINT with a traceback.
            is_node = self._commands[name][0] == sys.executable
            child.send_signal(signal.SIGTERM if is_node else signal.SIGINT)
        deadline = time.monotonic() + _GRACE
        for child in self.children.values():
            try:
                child.wait(max(deadline - time.monotonic(), 0.1))
            except subprocess.TimeoutExpired:
                os.killpg(child.pid, signal.SIGKILL)
                child.wait()
        for number, handler in zip(endings, handlers, strict=True):
            signal.signal(number, handler)

    def tend(self) -> None:
        """Starts again whatever has died. Raises ChildFailed where that would not help."""
        for name, child in self.children.items():
            if child.poll() is None:
                continue
            if child.returncode == BAD_INPUT or not self._restart:
                raise ChildFailed(f"{name} ended with status {child.returncode}")
            if time.monotonic() > self._started[name] + _RESTART_DELAY:
                self._start(name)

    def _start(self, name: str) -> None:
        self._started[name] = time.monotonic()
        self.children[name] = subprocess.Popen(
            self._commands[name],
            env={**os.environ, "WAYWORD_SUPERVISED": "1"},
            stdin=subprocess.DEVNULL,
            stdout=self._log or sys.__stderr__,
            stderr=self._log,
            start_new_session=True,  # so that Ctrl-C reaches them only through us
        )
