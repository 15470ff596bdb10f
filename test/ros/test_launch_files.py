"""The launch files under the real `ros2 launch`."""

import importlib.util
import subprocess

import pytest

from wayword_app.stack import can_launch
from wayword_core.world import bundled_world, load_world
from wayword_ros.supervisor import Supervisor

from ros_harness import Operator

pytestmark = pytest.mark.skipif(
    not can_launch(), reason="launch_ros and the ros2 command have no wheel: source a ROS 2 install"
)


def launch(name, *arguments):
    return ["ros2", "launch", "--noninteractive", "wayword", name, "rviz:=false", *arguments]


def test_the_simulation_in_a_namespace(domain):
    command = launch(
        "sim.launch.py",
        f"world:={bundled_world('fig3')}",
        "namespace:=one",
        "speed:=8",
        "confirm:=true",
    )
    with Supervisor({"launch": command}, restart=False), Operator(domain, "one") as operator:
        operator.wait_until_idle()
        operator.say("go to the green room")
        operator.reply("I understood")
        assert operator.carry_out("yes") == "Done: go to the green room."


def test_a_bad_world_ends_the_launch_with_its_cause(domain):
    ended = subprocess.run(
        launch("sim.launch.py", "world:=absent.yaml"), capture_output=True, text=True, timeout=90
    )
    assert "absent.yaml: No such file" in ended.stdout
    assert "Traceback" not in ended.stdout + ended.stderr


@pytest.mark.skipif(not importlib.util.find_spec("tf2_ros"), reason="tf2 has no wheel")
def test_a_base_in_another_simulator_through_tf_with_drifting_odometry(domain, tmp_path):
    from irsim_base import IrSimBase

    world_file = bundled_world("fig3")
    world = load_world(world_file)
    command = launch("robot.launch.py", f"world:={world_file}")
    with Supervisor({"launch": command}, restart=False), Operator(domain) as operator:
        unmapped = [(3.7, 2.3, 0.8, 0.8)]  # on the straight line to the green room
        base = IrSimBase(operator.node, tmp_path, world.start, unmapped)
        operator.wait_until_idle(simulated=False)
        assert operator.carry_out(
            "go to the blue room via the green room, avoiding landmark 1"
        ).startswith("Done")
    visits = [name for pose in base.path for name in world.labels_at(pose.x, pose.y, world.places)]
    assert list(dict.fromkeys(visits)) == ["green_room", "blue_room"]
    assert not base.has_collided
    assert world.start.compose(base.odometry).distance_to(base.path[-1]) > 0.5, (
        "odometry must drift"
    )
