"""From a bare map to a spoken command and a finished drive, by the steps of docs/teaching.md."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pexpect
from geometry_msgs.msg import Point, PointStamped, PoseStamped
from std_msgs.msg import Header

from wayword_core.geometry import Pose
from wayword_core.world import load_world
from wayword_ros import qos
from wayword_ros.convert.motion import from_pose

from ros_harness import Operator, drove_right
from spoken import TEST_MODEL, speak

WAYWORD = [sys.executable, "-m", "wayword_app"]
ON_THE_MAP = Header(frame_id="map")


@contextmanager
def running(*arguments):
    process = subprocess.Popen([*WAYWORD, *arguments])
    try:
        yield
    finally:
        process.terminate()
        process.wait(30)


def test_from_a_bare_map_to_a_spoken_command(domain, shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run([*WAYWORD, "world", "new", *shared.glob("maps/willow/*.yaml")], check=True)
    listening = ["--speech", "--speech-source", "topic", "--speech-model", TEST_MODEL]
    with (
        running("sim", "--world", "world.yaml", "--speed", "10", *listening),
        Operator(domain) as operator,
    ):
        goal_tool = operator.node.create_publisher(PoseStamped, "wayword_goal", qos.EVENTS)
        point_tool = operator.node.create_publisher(PointStamped, "clicked_point", qos.EVENTS)
        operator.wait_until_idle()

        operator.say("call this place the mail room")
        operator.reply("OK")
        goal_tool.publish(PoseStamped(header=ON_THE_MAP, pose=from_pose(Pose(17.0, 30.0))))
        operator.reply("Done")
        for x, y in [(15.0, 34.0), (17.0, 34.0), (17.0, 36.0), (15.0, 36.0)]:
            point_tool.publish(PointStamped(header=ON_THE_MAP, point=Point(x=x, y=y)))
        operator.reply("Corner 4")
        operator.say("call this area the library")
        operator.reply("OK")

        operator.driven()
        speak(operator, "Robot, go to the library, then the mail room.")
        assert operator.reply("Done") == "Done: go to the library, then go to the mail room."
        driven = operator.driven()

    subprocess.run([*WAYWORD, "world", "export", "world.yaml", "--out", "shared.yaml"], check=True)
    subprocess.run([*WAYWORD, "world", "check", "shared.yaml"], check=True)
    assert drove_right(load_world("shared.yaml"), driven, "F(library & F mail_room)")


def test_the_console_in_a_terminal_and_a_correction_taught_meanwhile(domain):
    with running("sim", "--speed", "4"), Operator(domain) as operator:
        operator.wait_until_idle()
        terminal = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        console = pexpect.spawn(
            WAYWORD[0], [*WAYWORD[1:], "console"], env=terminal, timeout=60, encoding="utf-8"
        )
        console.expect("Connected to the running stack")
        console.expect(">")

        console.send("go to the works\t")
        console.expect("hop")
        console.send("\r")
        console.expect("OK: I will go to the workshop")
        console.sendintr()
        console.expect("Stopped; I have abandoned")

        subprocess.run(
            [*WAYWORD, "teach", "lunch time", "--means", "go to the kitchen"], check=True
        )
        operator.wait(1)
        console.send("lunch time\r")
        console.expect("Done: go to the kitchen")
        console.sendeof()
        console.expect(pexpect.EOF)
        assert console.wait() == 0
