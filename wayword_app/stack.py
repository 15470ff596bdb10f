"""Starts the simulated stack on ROS, and keeps it up."""

import importlib.util
import os
import shutil
import signal
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import yaml

from wayword_core.errors import InputError
from wayword_core.world import load_world
from wayword_ros.nodes import Parameters, loopback_environment, simulation_nodes, speech_node
from wayword_ros.supervisor import Supervisor, node_command


@dataclass(frozen=True)
class Stack:
    world: Path
    model: Path | None
    method: str
    speed: float
    namespace: str = ""
    speech: bool = False
    speech_source: str = "microphone"
    speech_model: str = ""

    def keep_up(self, executor: Parameters) -> None:
        """Runs the nodes on loopback until Ctrl-C, and starts again any that die."""
        os.environ.update(loopback_environment())
        with self._as_processes(executor, None) as supervisor:
            while True:
                supervisor.tend()
                time.sleep(0.2)

    def started(
        self, executor: Parameters, log: IO[bytes] | None = None
    ) -> AbstractContextManager[Supervisor]:
        """Through `ros2 launch`, and so with RViz, where there is one."""
        return (self._through_launch if can_launch() else self._as_processes)(executor, log)

    @contextmanager
    def _as_processes(self, executor: Parameters, log: IO[bytes] | None) -> Iterator[Supervisor]:
        self._prepare()
        model = str(self.model or "")
        specs = simulation_nodes(str(self.world), model, self.method, self.speed, executor)
        specs += [speech_node(self.speech_source, self.speech_model)] * self.speech
        commands = {spec.name: node_command(spec, self.namespace) for spec in specs}
        with Supervisor(commands, log=log) as supervisor:
            yield supervisor

    @contextmanager
    def _through_launch(self, executor: Parameters, log: IO[bytes] | None) -> Iterator[Supervisor]:
        self._prepare()
        with tempfile.NamedTemporaryFile("w", suffix=".yaml") as params:
            yaml.safe_dump({"/**/executor": {"ros__parameters": dict(executor)}}, params)
            params.flush()
            given = {**vars(self), "params": params.name}
            arguments = [f"{name}:={value}" for name, value in given.items() if value]
            command = ["ros2", "launch", "--noninteractive", "wayword", "sim.launch.py", *arguments]
            with Supervisor({"ros2 launch": command}, restart=False, log=log) as supervisor:
                yield supervisor

    def _prepare(self) -> None:
        """Finds faults once, here, rather than in every node."""
        require_ros()
        load_world(self.world)
        for ending in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(ending) != signal.SIG_IGN:
                signal.signal(ending, signal.default_int_handler)


def require_ros() -> None:
    if not (importlib.util.find_spec("rclpy") and importlib.util.find_spec("wayword")):
        raise InputError(
            "this needs ROS 2 and Wayword's built interfaces: use ./run from a clone, or source a"
            " workspace in which Wayword is built"
        )


def can_launch() -> bool:
    return bool(shutil.which("ros2") and importlib.util.find_spec("launch_ros"))
