from concurrent.futures import Future

import pytest

from executor_node.settings import Settings
from wayword_app.local_services import LocalServices
from wayword_app.simulation import Simulation
from wayword_core.contracts import Method
from wayword_core.formula import parse
from wayword_core.geometry import STILL
from wayword_core.trajectory import Checker
from wayword_core.world import load_world


class SlowServices:
    """The real translator and planner, whose answers can be held back."""

    def __init__(self, real):
        self.real, self.silent, self._held = real, set(), []

    def translate(self, text):
        return self._passed_on("translate", self.real.translate(text))

    def plan(self, request):
        return self._passed_on("plan", self.real.plan(request))

    def release(self):
        self.silent.clear()
        for late, answer in self._held:
            if not late.cancelled():
                late.set_result(answer.result())
        self._held.clear()

    def _passed_on(self, name, answer):
        if name not in self.silent:
            return answer
        self._held.append((Future(), answer))
        return self._held[-1][0]


class Scenario(Simulation):
    """A simulation, with the words that tests need."""

    def __init__(self, world, services, noise=None, store=None, taught=None, **settings):
        self.world, self.services = world, SlowServices(services)
        super().__init__(world, self.services, Settings(**settings), noise, store, taught)

    def order(self, formula):
        return self.tell(formula, is_formula=True)

    def wait(self, seconds):
        until = self.robot.time + seconds
        self.wait_for(lambda: self.robot.time >= until - 1e-9, seconds + 1)

    def wait_for(self, condition, seconds=400):
        deadline = self.robot.time + seconds
        while not condition():
            assert self.robot.time < deadline, self.replies
            self.step()
            assert self.robot.collisions == 0

    def finish(self, request):
        """Its status, once it has ended and the robot is at rest."""
        self.wait_for(lambda: request.status and self.robot.velocity == STILL)
        return request.status.value

    def reach_speed(self):
        self.wait_for(lambda: self.robot.velocity.speed > 0.45)

    def is_in(self, place):
        return bool(self.world.labels_at(*self.robot.pose[:2], [place]))

    def drove(self, formula):
        return Checker(self.world).satisfies(self.driven, parse(formula))

    @property
    def activity(self):
        return self.executor.state.activity.value


@pytest.fixture(scope="session")
def office():
    return load_world()


@pytest.fixture(scope="session")
def office_services(office):
    return LocalServices(office, None, Method.DEFAULT)


@pytest.fixture
def scenario(office, office_services):
    """Makes scenarios in the bundled office, or in a variation with the same map and places."""
    return lambda world=office, **options: Scenario(world, office_services, **options)


@pytest.fixture
def sim(scenario):
    return scenario()
