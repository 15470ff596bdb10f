"""The executor's side of the `translate` and `plan` services."""

import itertools
import math
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from rclpy.client import Client
from rclpy.node import Node
from rclpy.task import Future as RosFuture
from std_msgs.msg import UInt64
from wayword import msg, srv

from wayword_core.contracts import Plan, PlanRequest, Translation
from wayword_core.errors import CommandError, Failed
from wayword_ros import qos
from wayword_ros.convert import formulas, motion, reports

_RESEND_AFTER = 2.0  # seconds; a request to a server that has just died is lost without a word


@dataclass(eq=False)
class _Call:
    client: Client
    request: Any
    decode: Callable[[Any], Any]
    future: Future[Any]
    sent: list[RosFuture] = field(default_factory=list)  # the first answer to any of them counts
    sent_at: float = -math.inf


class ServiceClients:
    """Holds each request until its server is there. `answered` is called after every answer."""

    def __init__(self, node: Node, answered: Callable[[], None]) -> None:
        self.world_revision = 0
        self._answered = answered
        self._translate = node.create_client(srv.Translate, "translate")
        self._plan = node.create_client(srv.Plan, "plan")
        self._cancel_plan = node.create_publisher(UInt64, "cancel_plan", qos.EVENTS)
        self._tickets = itertools.count(time.time_ns())  # new ones after a restart
        self._calls: list[_Call] = []

    @property
    def problem(self) -> str:
        servers = {"translator": self._translate, "planner": self._plan}
        absent = [name for name, client in servers.items() if not client.service_is_ready()]
        return f"waiting for the {' and the '.join(absent)}" if absent else ""

    def translate(self, text: str) -> Future[Translation]:
        request = srv.Translate.Request(text=text)
        return self._call(
            self._translate, request, lambda answer: formulas.to_translation(answer.tree)
        )

    def plan(self, request: PlanRequest) -> Future[Plan]:
        message = motion.from_plan_request(request)
        message.ticket = next(self._tickets)
        return self._call(self._plan, message, _decoded_plan)

    def tend(self) -> None:
        """Sends what is unsent or overdue, and withdraws what nobody waits for any more."""
        for call in list(self._calls):
            if call.future.cancelled():
                self._calls.remove(call)
                self._withdraw(call)
                if call.sent and call.client is self._plan:
                    self._cancel_plan.publish(UInt64(data=call.request.ticket))
            elif time.monotonic() > call.sent_at + _RESEND_AFTER:
                self._send(call)

    def _call(self, client: Client, request: Any, decode: Callable[[Any], Any]) -> Future[Any]:  # noqa: ANN401
        call = _Call(client, request, decode, Future())
        self._calls.append(call)
        self.tend()
        return call.future

    def _send(self, call: _Call) -> None:
        if call.client.service_is_ready():
            call.request.world_revision = self.world_revision
            call.sent.append(call.client.call_async(call.request))
            call.sent_at = time.monotonic()
            call.sent[-1].add_done_callback(lambda sent: self._receive(call, sent.result()))

    @staticmethod
    def _withdraw(call: _Call) -> None:
        for sent in call.sent:
            call.client.remove_pending_request(sent)

    def _receive(self, call: _Call, response: Any) -> None:  # noqa: ANN401
        if call.future.done():
            return
        if response.outcome.code == msg.Outcome.WRONG_WORLD:
            call.sent_at = -math.inf
            return
        self._calls.remove(call)
        self._withdraw(call)
        try:
            if response.outcome.code != msg.Outcome.OK:
                raise reports.to_error(response.outcome)
            call.future.set_result(call.decode(response))
        except CommandError as error:
            call.future.set_exception(error)
        self._answered()


def _decoded_plan(response: srv.Plan.Response) -> Plan:
    plan = motion.to_plan(response.routes)
    if plan is None:
        raise Failed("the planner sent an empty route")
    return plan
