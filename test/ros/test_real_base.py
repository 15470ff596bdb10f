"""The executor as it runs on a robot, against a base with real robots' habits."""

import signal
import subprocess
from contextlib import contextmanager
from dataclasses import replace

import pytest
from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import OccupancyGrid
from rclpy.time import Time

from wayword_core.geometry import STILL
from wayword_core.world import DEFAULT_WORLD, load_world
from wayword_ros import qos
from wayword_ros.convert import worlds
from wayword_ros.nodes import brain_nodes, robot_executor
from wayword_ros.supervisor import node_command

from plain_base import Base
from ros_harness import Operator, supervise


@contextmanager
def robot_stack(context, world=DEFAULT_WORLD, **parameters):
    executor = robot_executor(str(world), {"pose_topic": "pose", **parameters})
    with (
        supervise([executor, *brain_nodes("", "default")[:2]]) as supervisor,
        Operator(context, "", supervisor) as operator,
    ):
        yield operator


def get_going(operator, base):
    operator.wait_until_idle(simulated=False)
    operator.say("go to the workshop")
    operator.wait_for(lambda: base.commanded.speed > 0.3)


def test_whatever_is_missing_is_named_until_it_comes(domain, tmp_path, capfd):
    no_map = tmp_path / "world.yaml"
    no_map.write_text(DEFAULT_WORLD.read_text().replace("map: office_map.yaml", ""))
    with robot_stack(domain, no_map) as operator:
        diagnostics = operator.collect(DiagnosticArray, "/diagnostics")

        def expect(problem):
            operator.wait_for(lambda: problem in operator.status.problem)
            operator.wait_for(lambda: diagnostics and problem in diagnostics[-1].status[0].message)

        expect("no map has arrived")
        operator.node.create_publisher(OccupancyGrid, "map", qos.LATCHED).publish(
            worlds.from_grid(load_world().map, "map")
        )
        expect("no pose")
        operator.wait_for(lambda: "no pose" in capfd.readouterr().err)
        base = Base(operator.node, kind=None)
        base.frame = "odom"
        expect("the pose is in the frame 'odom'")
        base.frame, base.clock_error = "map", -60.0
        expect("the clocks are mismatched")
        base.clock_error = 0.0
        expect("nobody listens on /cmd_vel")
        base.listen(Twist)
        get_going(operator, base)


@pytest.mark.parametrize(
    ("ending", "kind"), [(signal.SIGINT, TwistStamped), (signal.SIGTERM, Twist)]
)
def test_the_base_gets_a_last_zero_in_its_own_type(domain, ending, kind):
    with robot_stack(domain) as operator:
        base = Base(operator.node, kind)
        operator.wait_until_idle(simulated=False)
        assert base.heard == [], "an idle executor must leave the base to others"
        get_going(operator, base)
        if kind is TwistStamped:
            assert (
                0
                <= (
                    operator.node.get_clock().now() - Time.from_msg(base.heard[-1].header.stamp)
                ).nanoseconds
                < 5e9
            )
        executor, operator.supervisor = operator.supervisor.children["executor"], None
        executor.send_signal(ending)
        operator.wait_for(lambda: executor.poll() is not None)
        operator.wait(0.2)
        assert (executor.returncode, base.commanded) == (0, STILL)


def test_a_forced_type_that_the_base_does_not_take_is_reported(domain):
    with robot_stack(domain, cmd_vel_type="twist") as operator:
        Base(operator.node, TwistStamped)
        operator.wait_for(lambda: "takes twist_stamped" in operator.status.problem)


def test_a_frozen_pose_leaves_the_robot_stopped(domain):
    with robot_stack(domain) as operator:
        base = Base(operator.node)
        get_going(operator, base)
        base.frozen_pose = base.robot.pose
        operator.reply("I have paused")
        operator.wait_for(lambda: base.robot.velocity == STILL)
        assert base.robot.pose.distance_to(base.frozen_pose) < 0.7
        base.frozen_pose = None
        operator.say("continue")
        operator.wait_for(lambda: base.commanded.speed > 0.3)


def test_simulated_time_may_start_at_zero_pause_and_jump_back(domain):
    with robot_stack(domain, use_sim_time=True) as operator:
        base = Base(operator.node, sim_time=True)
        get_going(operator, base)
        assert base.heard[-1].header.stamp.sec < 1000
        base.is_running = False
        operator.wait_for(lambda: base.commanded == STILL, seconds=5)
        base.is_running, base.clock_error = True, -base.robot.time
        operator.wait_for(lambda: base.commanded.speed > 0.3)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"control_period": 5.0}, "parameter control_period"),
        ({"world": "absent.yaml"}, "absent.yaml"),
    ],
)
def test_a_bad_parameter_ends_the_node_with_its_cause(domain, parameters, message):
    spec = replace(robot_executor("", {}), parameters=parameters)
    ended = subprocess.run(node_command(spec), capture_output=True, text=True, timeout=60)
    assert ended.returncode == 2
    assert message in ended.stderr
    assert "Traceback" not in ended.stderr
