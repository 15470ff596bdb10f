"""The node, over DDS."""

import pytest

pytest.importorskip("wayword.msg", reason="ROS or the built interfaces are absent: use ./run test")

from std_msgs.msg import String
from wayword import msg

from wayword_core.world import DEFAULT_WORLD, load_world
from wayword_ros import qos
from wayword_ros.convert import worlds
from wayword_ros.nodes import NodeSpec
from wayword_ros.supervisor import Supervisor, node_command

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


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"device": "no such device"}, "no microphone"),
        ({"source": "topic", "speech_model": "/no/such/folder"}, "can't load the speech model"),
    ],
)
def test_a_deaf_node_says_so_once_and_stays_up(tmp_path, parameters, cause):
    command, log = node_command(NodeSpec("speech", "speech_node", parameters), ""), tmp_path / "log"
    with (
        private_domain() as context,
        log.open("wb") as stream,
        Supervisor({"speech": command}, restart=False, log=stream) as supervisor,
        Operator(context) as operator,
    ):
        operator.wait_for(lambda: "Typing still works" in log.read_text())
        operator.wait(0.5)
        assert supervisor.children["speech"].poll() is None
    assert log.read_text().count(cause) == 1
    assert "Traceback" not in log.read_text()
