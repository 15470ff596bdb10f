"""The real nodes, in processes of their own, over DDS."""

from contextlib import contextmanager

import pytest

pytest.importorskip("rclpy")
pytest.importorskip("wayword.msg", reason="the interfaces are not built: use ./run test")

from std_msgs.msg import Float32
from visualization_msgs.msg import MarkerArray
from wayword import msg

from gridworld_sim.agents.dqn.settings import Settings
from gridworld_sim.agents.dqn.training import train
from gridworld_sim.board import Action
from wayword_app.stack import can_launch
from wayword_ros import qos
from wayword_ros.nodes import gridworld_nodes
from wayword_ros.supervisor import Supervisor

from ros_harness import Operator, private_domain, supervise


@contextmanager
def gridworld(agent):
    with (
        private_domain() as context,
        supervise(gridworld_nodes(str(agent), "", {"step_period": 0.005})) as supervisor,
        Operator(context, supervisor=supervisor) as operator,
    ):
        operator.rewards = operator.collect(Float32, "gridworld/reward")
        operator.seen = operator.collect(msg.GridObservation, "gridworld/observation")
        operator.pictures = operator.collect(MarkerArray, "gridworld/markers", qos.LATCHED)
        operator.wait_for(lambda: operator.pictures and operator.command.get_subscription_count())
        operator.wait(0.3)  # for the other direction's discovery
        yield operator


def test_the_message_numbers_actions_as_the_environment_does():
    assert [getattr(msg.GridAction, action.name) for action in Action] == list(Action)


def test_the_logic_agent_carries_out_a_command_and_rviz_is_shown_it():
    with gridworld("logic") as operator:
        operator.say("Go to the red, go to the blue, but first go to the green")
        assert (
            operator.reply("Accepted", "Refused")
            == "Accepted: the task is green, then red, then blue."
        )
        assert operator.reply("Done", "Failed").startswith("Done in 23 steps (the fewest is 23)")
        operator.wait_for(lambda: len(operator.rewards) == 23 and operator.seen[-1].ended)
        assert [reward.data for reward in operator.rewards] == [1.0] * 22 + [11.0]
        assert operator.seen[-1].succeeded
        operator.wait_for(lambda: operator.pictures[-1].markers[-1].text.startswith("Done"))
        trail = next(marker for marker in operator.pictures[-1].markers if marker.ns == "trail")
        assert [(p.x, p.y) for p in trail.points[::45]] == [(0.5, 5.5), (9.5, 5.5)]
        operator.say("Go to the yellow")
        assert "its own language" in operator.reply("Refused")


def test_a_dqn_acts_and_refuses_words_that_it_never_saw(tmp_path):
    train(tmp_path, Settings(held_out=0.9, iterations=1, batch_size=8))
    with gridworld(tmp_path) as operator:
        operator.say("Go to the red but first go to the blue")
        assert operator.reply("Accepted", "Refused").endswith('trained on the word "but".')
        operator.say("Go to the red")
        assert "did not answer" not in operator.reply("Done", "Failed")
        operator.wait_for(lambda: len(operator.rewards) == operator.seen[-1].step >= 4)


@pytest.mark.skipif(not can_launch(), reason="launch_ros has no wheel: source a ROS 2 install")
def test_the_launch_file_in_a_namespace_with_random_layouts():
    command = ["ros2", "launch", "--noninteractive", "wayword", "gridworld.launch.py"]
    command += ["rviz:=false", "namespace:=grid", "layout:=random"]
    with (
        private_domain() as context,
        Supervisor({"launch": command}, restart=False),
        Operator(context, "grid") as operator,
    ):
        operator.wait_for(operator.command.get_subscription_count)
        operator.wait(0.3)
        operator.say("Go to the blue")
        assert operator.reply("Done", "Failed", "Refused").startswith("Done")
