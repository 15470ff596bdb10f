"""The planner node: serves `plan` from a worker thread, so that it can hear `cancel_plan`."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from pydantic import BaseModel, Field
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future as RosFuture
from std_msgs.msg import UInt64
from wayword import srv

from rstl_planner_node.planner import Planner
from wayword_core.contracts import Method
from wayword_core.errors import CommandError
from wayword_core.world import World
from wayword_ros import qos
from wayword_ros.convert import motion, reports
from wayword_ros.startup import spin
from wayword_ros.world_follower import WorldFollower


class Choice(BaseModel):
    method: Method = Field(default=Method.DEFAULT, description="default, or paper.")


@dataclass(frozen=True)
class _Job:
    work: Future[srv.Plan.Response]
    cancelled: threading.Event
    finished: RosFuture


class PlannerNode(WorldFollower):
    def __init__(self) -> None:
        super().__init__("planner")
        self._method = self.read_parameters(Choice).method
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._jobs: dict[object, _Job] = {}
        self._work_done = self.create_guard_condition(self._collect)
        self.create_subscription(UInt64, "cancel_plan", self._cancel, qos.EVENTS)

    def prepare(self, world: World) -> None:
        self._planner, self._start = Planner(world, self._method), world.start

    def offer(self) -> None:
        self.create_service(srv.Plan, "plan", self._serve, callback_group=ReentrantCallbackGroup())

    def wind_down(self) -> None:
        for job in self._jobs.values():
            job.cancelled.set()
        self._worker.shutdown(cancel_futures=True)

    async def _serve(self, request: srv.Plan.Request, _: srv.Plan.Response) -> srv.Plan.Response:
        if mismatch := self.wrong_world(request.world_revision):
            return srv.Plan.Response(outcome=mismatch)
        ticket = request.ticket or object()
        if ticket not in self._jobs:  # else the client has asked again, and joins the work
            cancelled = threading.Event()
            work = self._worker.submit(self._plan, request, cancelled)
            self._jobs[ticket] = _Job(work, cancelled, RosFuture(executor=self.executor))
            work.add_done_callback(lambda _: self._work_done.trigger())
        job = self._jobs[ticket]
        await job.finished
        return job.work.result()

    def _plan(self, request: srv.Plan.Request, cancelled: threading.Event) -> srv.Plan.Response:
        try:
            plan = self._planner.plan(
                motion.to_plan_request(request, self._start), cancelled.is_set
            )
        except CommandError as error:
            return srv.Plan.Response(outcome=reports.from_error(error))
        return srv.Plan.Response(routes=motion.from_plan(plan))

    def _collect(self) -> None:
        for ticket in [ticket for ticket, job in self._jobs.items() if job.work.done()]:
            self._jobs.pop(ticket).finished.set_result(None)

    def _cancel(self, ticket: UInt64) -> None:
        if ticket.data in self._jobs:
            self._jobs[ticket.data].cancelled.set()


def main() -> None:
    spin(PlannerNode)


if __name__ == "__main__":
    main()
