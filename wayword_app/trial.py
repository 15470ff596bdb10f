"""One command put to a fresh simulation, as far as its plan or to the end of the drive."""

from dataclasses import replace
from pathlib import Path

from executor_node.request import Request
from executor_node.settings import Settings
from viz_node.view import View
from wayword_app.local_services import LocalServices
from wayword_app.report import Report
from wayword_app.simulation import Simulation
from wayword_core.contracts import Plan, PlanRequest
from wayword_core.errors import InputError, Status
from wayword_core.geometry import STILL
from wayword_core.world import World

_LONGEST_DRIVE = 4 * 3600.0  # simulated seconds


class Trial:
    def __init__(
        self,
        world: World,
        world_file: Path,
        services: LocalServices,
        picture: Path | str | None,
        drive: bool,
    ) -> None:
        self._services, self._drives = services, drive
        self._film = None
        if picture:
            from wayword_app.film import Film  # Matplotlib is slow to import

            self._film = Film(Path(picture))
        self._view = View(world)
        settings = Settings(laps=1, use_scan=drive, patience=0.0)
        self._simulation = Simulation(world, services, settings)
        if self._simulation.executor.intake.is_broken:
            raise InputError(f"{world_file}: rules: {self._simulation.executor.intake.problem}")

    def carry_out(self, text: str, is_formula: bool) -> Report:
        request = self._simulation.tell(text, is_formula)
        while request.status is None and request.plan is None:
            self._simulation.step()
        plan = request.plan or self._standing_still(request)
        self._view.plan = plan
        self._watch()
        if plan and self._drives:
            self._drive(request, plan)
        report = Report(text, (request.status or Status.OK).value, request.reason)
        report = report.with_meaning(request.translation)
        if plan:
            driven = self._simulation.driven.closed_like(plan.trajectory)
            report = report.with_trajectory(
                driven if self._drives else plan.trajectory, plan.log_odds
            )
        if self._film:
            if not plan:
                self._view.show_refusal(request.translation, request.reason)
            self._film.save(self._view)
        return replace(report, note=plan.note if plan else "")

    def _standing_still(self, request: Request) -> Plan | None:
        """A rule that asks for no move is accepted without a plan, but a report should have one."""
        if request.status is not Status.OK:
            return None
        rules = self._simulation.executor.state.rules_formula
        return self._services.plan(PlanRequest(rules, self._view.world.start)).result()

    def _drive(self, request: Request, plan: Plan) -> None:
        simulation, robot = self._simulation, self._simulation.robot
        if plan.trajectory.duration > _LONGEST_DRIVE:
            request.end(Status.REFUSED, f"I simulate at most {_LONGEST_DRIVE / 3600:g} hours")
        while request.status is None or robot.velocity != STILL:
            simulation.step()
            self._watch()
            if robot.collisions or robot.time > 2 * _LONGEST_DRIVE:
                cause = "hit an obstacle" if robot.collisions else "did not arrive"
                request.status, request.reason = Status.FAILED, f"the robot {cause}"
                return

    def _watch(self) -> None:
        if self._film:
            executor = self._simulation.executor
            self._view.plan = executor.plan or self._view.plan
            self._view.show_pose(self._simulation.robot.pose)
            self._view.show_state(executor.state)
            if self._drives:
                self._film.shoot(self._view, self._simulation.robot.time)
