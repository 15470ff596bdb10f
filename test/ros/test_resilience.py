"""Whatever happens to the nodes, the robot is stopped or right, and the stack works afterwards."""

import psutil
import pytest
from std_msgs.msg import String

from wayword_core.formula import parse
from wayword_core.trajectory import Checker
from wayword_core.world import load_world

from ros_harness import private_domain, simulated_stack

CHECKER = Checker(load_world())


@pytest.fixture(scope="module")
def operator():
    with private_domain() as context, simulated_stack(context) as operator:
        yield operator


@pytest.mark.parametrize("name", ["translator", "planner", "viz", "executor", "robot_sim"])
def test_killing_a_node_mid_drive(operator, name):
    operator.say("go to the workshop, avoiding the lab and the office")
    operator.wait_for(lambda: operator.speed > 0.4)
    victim = operator.supervisor.children[name]
    victim.kill()
    operator.wait_for(lambda: operator.supervisor.children[name] is not victim)
    if name == "executor":
        operator.wait_for(lambda: operator.status.mission_number == 0 and operator.speed == 0)
        operator.wait_until_idle()
        assert operator.status.mission_number == 0, "an old command must not be replayed"
    elif name == "robot_sim":  # the new one may be deaf at first, which must pause the mission
        operator.reply("Done", "I have paused")
    else:
        operator.reply("Done")
    driven = operator.driven()
    if name != "robot_sim":  # which starts its robot afresh
        assert list(CHECKER.collisions(driven)) == []
        assert CHECKER.satisfies(driven, parse("G !lab & G !office"))
    assert operator.carry_out("go to the lobby").startswith("Done")
    operator.driven()


def test_a_flood_of_commands(operator):
    executor = psutil.Process(operator.supervisor.children["executor"].pid)
    texts = ["go to the kitchen", "go to the garage", "x" * 30_000, "go to the mail room", "status"]

    def flood(count):
        for number in range(count):
            operator.command.publish(String(data=texts[number % len(texts)]))
            operator.wait(0.005)
        return executor.memory_info().rss

    warm = flood(400)
    assert flood(1200) - warm < 20e6
    operator.say("stop")
    operator.reply("Stopped")
    operator.wait_for(lambda: operator.speed == 0)
    driven = operator.driven()
    assert list(CHECKER.collisions(driven)) == []
    assert CHECKER.satisfies(driven, parse("G(!lab & !workshop & !library)"))
    assert operator.carry_out("go to the lobby").startswith("Done")
