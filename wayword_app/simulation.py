"""The executor and the simulated robot in one loop, as fast as it will go."""

import numpy as np

from executor_node.clock import Clock
from executor_node.executor import Executor
from executor_node.request import Request
from executor_node.rule_store import RuleStore
from executor_node.services import Services
from executor_node.settings import Settings
from robot_sim.robot import Noise, SimulatedRobot
from wayword_core.geometry import Velocity
from wayword_core.trajectory import Trajectory
from wayword_core.world import World
from wayword_core.world.taught import TaughtStore


class Simulation:
    """`replies` are the executor's sentences, and `sent` is its last velocity, if it sent one."""

    def __init__(
        self,
        world: World,
        services: Services,
        settings: Settings | None = None,
        noise: Noise | None = None,
        store: RuleStore | None = None,
        taught: TaughtStore | None = None,
    ) -> None:
        self.robot = SimulatedRobot(world, noise)
        self.replies: list[str] = []
        self.sent: Velocity | None = None
        self._settings = settings or Settings()
        clock = Clock(lambda: self.robot.time, lambda: self.robot.time)
        self.executor = Executor(
            world, services, clock, self.replies.append, self._settings, store, taught
        )
        self._rows = [[0.0, *self.robot.pose]]
        self.sense()
        self.executor.advance()

    def tell(self, text: str, is_formula: bool = False) -> Request:
        request = Request(text, is_formula)
        self.executor.submit(request)
        return request

    def step(self) -> None:
        """One control period."""
        self.act()
        self.sense()

    def act(self) -> None:
        self.sent = self.executor.tick()
        if self.sent is not None:
            self.robot.command(self.sent)
        self.robot.step()
        row = [self.robot.time, *self.robot.pose]
        if len(self._rows) > 1 and row[1:] == self._rows[-1][1:] == self._rows[-2][1:]:
            self._rows.pop()  # two rows say all there is about standing still
        self._rows.append(row)

    def sense(self) -> None:
        self.executor.senses.see_pose(self.robot.odometry())
        if self._settings.use_scan and self.robot.scan_is_due:
            self.executor.see_scan(self.robot.scan())

    @property
    def driven(self) -> Trajectory:
        """The true path so far."""
        return Trajectory(np.array(self._rows))
