"""The node, over DDS."""

import pytest

pytest.importorskip("wayword.msg", reason="ROS or the built interfaces are absent: use ./run test")

from std_msgs.msg import String
from wayword import msg

from wayword_core.world import DEFAULT_WORLD, load_world
from wayword_ros import qos
from wayword_ros.convert import worlds
from wayword_ros.nodes import NodeSpec

from ros_harness import Operator, private_domain, supervise
from spoken import TEST_MODEL, speak


def test_the_node_turns_audio_into_commands():
    spec = NodeSpec("speech", "speech_node", {"source": "topic", "speech_model": TEST_MODEL})
    with private_domain() as context, supervise([spec]), Operator(context) as operator:
        world = operator.node.create_publisher(msg.World, "world", qos.LATCHED)
        world.publish(worlds.from_world(load_world(DEFAULT_WORLD), 1, "map"))
        commands, transcripts = (operator.collect(String, t) for t in ("command", "transcript"))
        speak(operator, "Go to the kitchen.")
        operator.wait_for(lambda: transcripts)
        bad = operator.node.create_publisher(msg.Audio, "audio", qos.EVENTS)
        bad.publish(msg.Audio(rate=0, samples=[0.0]))
        operator.wait(0.2)
        speak(operator, "Robot, go to the library.")
        operator.wait_for(lambda: commands)
        speak(operator, "Stop!")
        operator.wait_for(lambda: len(transcripts) == 3 and len(commands) == 2)
        assert [command.data for command in commands] == ["go to the library.", "stop"]
        assert transcripts[0].data.lower() == "go to the kitchen."
        assert operator.node.count_publishers("heartbeat") == 0
