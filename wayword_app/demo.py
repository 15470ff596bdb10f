"""Sends one command to a private simulated stack, and follows it to its end."""

import os
import signal
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import rclpy
from nav_msgs.msg import Odometry
from rclpy.action import ActionClient
from rclpy.signals import SignalHandlerOptions
from rclpy.task import Future
from wayword.action import ExecuteCommand

from viz_node.node import ViewFeed
from viz_node.view import View
from wayword_app.film import Film
from wayword_app.report import Report
from wayword_app.stack import Stack
from wayword_core.errors import InputError
from wayword_core.state import Activity
from wayword_core.trajectory import Trajectory
from wayword_ros import qos
from wayword_ros.convert import formulas, motion, reports
from wayword_ros.supervisor import Supervisor, private_environment

_START_UP_LIMIT = 300.0  # seconds; the first start may have to compile the planner
_ENDINGS = (signal.SIGINT, signal.SIGTERM)
_SETTLING = 0.6  # seconds for the last messages to arrive


def run_demo(stack: Stack, text: str, picture: Path, progress: Callable[[str], None]) -> Report:
    """`progress` hears each change in what the robot is doing."""
    film = Film(picture)
    os.environ.update(private_environment())
    with stack.started({"laps": 1, "keep_rules": False}) as supervisor:
        # Raised inside rclpy's C++, KeyboardInterrupt would come out as some other error.
        interrupted = threading.Event()
        handlers = {
            number: signal.signal(number, lambda *_: interrupted.set()) for number in _ENDINGS
        }
        rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
        try:
            operator = _Operator(supervisor, film, progress, interrupted)
            report = operator.command(text)
        finally:
            rclpy.shutdown()
            for number, handler in handlers.items():
                signal.signal(number, handler)
    film.save(operator.view)
    return report


class _Operator:
    def __init__(
        self,
        supervisor: Supervisor,
        film: Film,
        progress: Callable[[str], None],
        interrupted: threading.Event,
    ) -> None:
        self._interrupted = interrupted
        self._supervisor, self._film, self._progress = supervisor, film, progress
        self._node = rclpy.create_node("demo")
        self._feed = ViewFeed(self._node)
        self._execute = ActionClient(self._node, ExecuteCommand, "execute")
        self._node.create_subscription(Odometry, "sim/odom", self._record, qos.EVENTS)
        self._rows: list[list[float]] | None = None
        self._hears_odometry = False
        self._shown = ""

    @property
    def view(self) -> View:
        assert self._feed.view is not None
        return self._feed.view

    def command(self, text: str) -> Report:
        self._progress("Starting the nodes")
        self._wait_until(self._is_ready, _START_UP_LIMIT)
        self._rows, sent_at = [], time.monotonic()
        goal = self._result_of(self._execute.send_goal_async(ExecuteCommand.Goal(text=text)))
        ending = goal.get_result_async()
        self._wait_until(lambda: ending.done() or self.view.plan is not None)
        ms = 1000 * (time.monotonic() - sent_at)
        result = self._result_of(ending).result
        settled = time.monotonic() + _SETTLING
        self._wait_until(lambda: time.monotonic() > settled)

        report = Report(text, reports.to_status(result.outcome).value, result.outcome.reason, ms=ms)
        understood = formulas.to_translation(result.tree) if result.tree.nodes else None
        report = report.with_meaning(understood)
        if plan := self.view.plan:
            driven = Trajectory(np.array(self._rows) - (self._rows[0][0], 0, 0, 0))
            report = report.with_trajectory(driven.closed_like(plan.trajectory), plan.log_odds)
            return replace(report, note=plan.note)
        if not report.ok:
            self.view.show_refusal(understood, report.reason)
        return report

    def _is_ready(self) -> bool:
        view = self._feed.view
        is_idle = view is not None and view.state.activity is Activity.IDLE
        return is_idle and self._hears_odometry and self._execute.server_is_ready()

    def _result_of(self, future: Future) -> ExecuteCommand.Impl.GetResultService.Response:
        self._wait_until(future.done)
        return future.result()

    def _wait_until(self, condition: Callable[[], bool], seconds: float = float("inf")) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if self._interrupted.is_set():
                raise KeyboardInterrupt
            if time.monotonic() > deadline:
                cause = self.view.state.problem if self._feed.view else "the executor is silent"
                raise InputError(f"the nodes did not start: {cause}")
            self._supervisor.tend()
            rclpy.spin_once(self._node, timeout_sec=0.1)

    def _record(self, odometry: Odometry) -> None:
        self._hears_odometry = True
        if self._rows is None:
            return
        stamp = odometry.header.stamp
        self._rows.append([stamp.sec + stamp.nanosec * 1e-9, *motion.to_pose(odometry.pose.pose)])
        self._film.shoot(self.view, self._rows[-1][0] - self._rows[0][0])
        state = self.view.state
        left = state.remaining_readback
        if left and not state.remaining.is_timed and left != self._shown:
            self._shown = left
            self._progress(f"Still to do: {left}")
