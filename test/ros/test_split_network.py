"""The executor on a robot and the rest on a laptop: two network namespaces joined by one link."""

import os
import shutil
import subprocess
import sys

import pytest
import rclpy

from wayword_ros.nodes import brain_nodes, robot_executor
from wayword_ros.supervisor import Supervisor, node_command

from ros_harness import Operator, supervise


def ip(line):
    subprocess.run(["ip", *line.split()], check=True)


@pytest.fixture
def hosts():
    robot, laptop = (f"wayword-{os.getpid()}-{host}" for host in ("robot", "laptop"))
    if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", robot]).returncode:
        pytest.skip("network namespaces need root and iproute2")
    ip(f"netns add {laptop}")
    try:
        ip(f"link add wire netns {robot} type veth peer name wire netns {laptop}")
        for number, host in enumerate((robot, laptop), start=1):
            ip(f"-n {host} address add 192.0.2.{number}/24 dev wire")
            ip(f"-n {host} link set lo up")
            ip(f"-n {host} link set wire up")
        yield robot, laptop
    finally:
        ip(f"netns delete {robot}")
        ip(f"netns delete {laptop}")


def test_the_robot_stops_while_the_link_is_cut(hosts, request):
    robot, laptop = hosts
    # Discovery may use the wire, which leads nowhere else; shared memory would go round it.
    variables = {"ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET", "FASTDDS_BUILTIN_TRANSPORTS": "UDPv4"}
    path = os.pathsep.join(
        [str(request.config.rootpath / "test"), os.environ.get("PYTHONPATH", "")]
    )
    command = ["ip", "netns", "exec", robot, sys.executable, __file__, laptop]
    assert (
        subprocess.run(command, env={**os.environ, **variables, "PYTHONPATH": path}).returncode == 0
    )


def on_the_robot(laptop):
    from plain_base import Base

    rclpy.init()
    far = {
        s.name: ["ip", "netns", "exec", laptop, *node_command(s)]
        for s in brain_nodes("", "default")
    }
    executor = robot_executor("", {"pose_topic": "pose", "link_timeout": 2.0})
    with Supervisor(far), supervise([executor]), Operator(None) as operator:
        base = Base(operator.node)
        operator.wait_until_idle(simulated=False)
        operator.say("go to the kitchen")
        operator.wait_for(lambda: base.commanded.speed > 0.2)
        ip(f"-n {laptop} link set wire down")
        assert "link" in operator.reply("I have stopped")
        operator.wait(1)
        stopped_at = base.robot.pose
        operator.wait(2)
        assert base.robot.pose == stopped_at
        ip(f"-n {laptop} link set wire up")
        operator.reply("Done")
        assert base.robot.collisions == 0


if __name__ == "__main__":
    on_the_robot(sys.argv[1])
