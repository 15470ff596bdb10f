"""The table of nodes, from which both the launch files and `wayword sim` start a stack.

It needs only the standard library, because `ros2 launch` may run outside Wayword's environment.
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field

BAD_INPUT = 2  # a node's exit status when starting it again would not help

Parameters = Mapping[str, str | float | bool]


@dataclass(frozen=True)
class NodeSpec:
    """`folder` holds the node's `node.py`, and names its executable."""

    name: str
    folder: str
    parameters: Parameters = field(default_factory=dict)
    remappings: Mapping[str, str] = field(default_factory=dict)


def brain_nodes(model: str, method: str) -> list[NodeSpec]:
    """The nodes that can run away from the robot."""
    return [
        NodeSpec("translator", "nl_translator_node", {"model": model}),
        NodeSpec("planner", "rstl_planner_node", {"method": method}),
        NodeSpec("viz", "viz_node"),
    ]


def speech_node(source: str, model: str) -> NodeSpec:
    return NodeSpec("speech", "speech_node", {"source": source, "speech_model": model})


def robot_executor(world: str, overrides: Parameters) -> NodeSpec:
    return NodeSpec("executor", "executor_node", {"world": world, **overrides})


def simulation_nodes(
    world: str, model: str, method: str, speed: float, executor_overrides: Parameters
) -> list[NodeSpec]:
    executor = {"world": world, "simulated": True, "use_sim_time": True, **executor_overrides}
    return [
        NodeSpec("robot_sim", "robot_sim", {"world": world, "speed": speed}),
        NodeSpec("executor", "executor_node", executor, {"/clock": "sim/clock"}),
        *brain_nodes(model, method),
    ]


def gridworld_nodes(agent: str, model: str, environment: Parameters) -> list[NodeSpec]:
    return [
        NodeSpec("gridworld", "gridworld_sim", environment),
        NodeSpec("gridworld_agent", "gridworld_sim.agents", {"agent": agent, "model": model}),
    ]


def loopback_environment() -> dict[str, str]:
    """The variables that keep DDS on this machine."""
    if os.environ.get("ROS_DISTRO") == "humble":
        return {"ROS_LOCALHOST_ONLY": "1"}
    return {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST"}


def has_display() -> bool:
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
