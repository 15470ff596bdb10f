"""An operator, and a base, that talk to real nodes over DDS."""

import os
import time
from contextlib import contextmanager

import numpy as np
import rclpy
from nav_msgs.msg import Odometry
from rclpy.executors import SingleThreadedExecutor
from std_msgs.msg import String
from wayword import msg

from wayword_core.formula import parse, with_clearance
from wayword_core.trajectory import Checker, Trajectory
from wayword_ros import qos
from wayword_ros.convert.motion import to_pose
from wayword_ros.nodes import simulation_nodes
from wayword_ros.supervisor import Supervisor, node_command, private_environment


@contextmanager
def private_domain():
    """A ROS context on loopback, in a domain of its own, which child processes inherit."""
    before = dict(os.environ)
    os.environ.update(private_environment())
    context = rclpy.Context()
    rclpy.init(context=context)
    try:
        yield context
    finally:
        rclpy.shutdown(context=context)
        os.environ.clear()
        os.environ.update(before)


def drove_right(world, driven, formula):
    """Not the limits on speed and slip: odometry that a busy machine drops would fake a breach."""
    checker = Checker(world)
    is_clear = not list(checker.collisions(driven))
    return is_clear and checker.satisfies(driven, with_clearance(parse(str(formula))))


def supervise(specs, namespace=""):
    return Supervisor({spec.name: node_command(spec, namespace) for spec in specs})


@contextmanager
def simulated_stack(context, world="", speed=10.0, namespace=""):
    specs = simulation_nodes(str(world), "", "default", speed, {"keep_rules": False})
    with (
        supervise(specs, namespace) as supervisor,
        Operator(context, namespace, supervisor) as operator,
    ):
        operator.wait_until_idle()
        yield operator


class Operator:
    def __init__(self, context, namespace="", supervisor=None):
        self.node = rclpy.create_node("operator", context=context, namespace=namespace)
        self.supervisor = supervisor
        self.status = msg.Status()
        self.replies = self.collect(String, "reply")
        self.odometry = self.collect(Odometry, "sim/odom")
        self.node.create_subscription(
            msg.Status, "status", lambda s: setattr(self, "status", s), qos.LATCHED
        )
        self.command = self.node.create_publisher(String, "command", qos.EVENTS)
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(self.node)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._executor.shutdown()
        self.node.destroy_node()

    def collect(self, kind, topic, profile=qos.EVENTS):
        heard = []
        self.node.create_subscription(kind, topic, heard.append, profile)
        return heard

    def wait_for(self, condition, seconds=90):
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            assert time.monotonic() < deadline, (self.status, self.replies[-5:])
            if self.supervisor:
                self.supervisor.tend()
            self._executor.spin_once(timeout_sec=0.005)
        return value

    def wait(self, seconds):
        until = time.monotonic() + seconds
        self.wait_for(lambda: time.monotonic() > until, seconds + 5)

    def result(self, future):
        self.wait_for(future.done)
        return future.result()

    def call(self, kind, name, /, **fields):
        client = self.node.create_client(kind, name)
        self.wait_for(client.service_is_ready)
        return self.result(client.call_async(kind.Request(**fields)))

    def wait_until_idle(self, simulated=True):
        self.wait_for(lambda: self.odometry or not simulated)
        self.wait_for(lambda: self.status.state == "idle" and self.command.get_subscription_count())
        self.wait(0.3)  # for the other direction's discovery

    def say(self, text):
        self.wait(0.15)  # for replies to what came before
        self.replies.clear()
        self.command.publish(String(data=text))

    def reply(self, *openings):
        """The first reply since `say` that opens with any of these."""
        return self.wait_for(
            lambda: next((r.data for r in self.replies if r.data.startswith(openings)), None)
        )

    def carry_out(self, text):
        """The last reply to a command."""
        self.say(text)
        return self.reply("Done", "I won't", "I can't", "I have stopped, and")

    @property
    def speed(self):
        return self.odometry[-1].twist.twist.linear.x if self.odometry else 0.0

    def driven(self):
        """The path since the last call."""
        self.wait(0.2)
        stamps = [o.header.stamp for o in self.odometry]
        times = [s.sec - stamps[0].sec + 1e-9 * s.nanosec for s in stamps]
        rows = np.column_stack([times, [to_pose(o.pose.pose) for o in self.odometry]])
        del self.odometry[:-1]
        return Trajectory(rows)
