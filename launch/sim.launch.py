"""The whole stack, driving a simulated robot."""

from launch import Action, LaunchDescription
from launch.actions import DeclareLaunchArgument, SetEnvironmentVariable

from wayword_ros import launching
from wayword_ros.nodes import loopback_environment, simulation_nodes


def generate_launch_description() -> LaunchDescription:
    arguments = [
        DeclareLaunchArgument(
            "world", default_value="", description="A world file; ours if empty."
        ),
        DeclareLaunchArgument(
            "speed", default_value="1", description="Times faster than real time."
        ),
        DeclareLaunchArgument(
            "loopback",
            default_value="true",
            choices=launching.SWITCH,
            description="Keep all traffic on this machine.",
        ),
    ]
    return launching.description(arguments + launching.mission_arguments(), _actions)


def _actions(arguments: launching.Arguments) -> list[Action]:
    variables = loopback_environment() if launching.is_on(arguments["loopback"]) else {}
    nodes = simulation_nodes(
        arguments["world"],
        arguments["model"],
        arguments["method"],
        float(arguments["speed"]),
        launching.executor_overrides(arguments),
    )
    return [
        *(SetEnvironmentVariable(name, value) for name, value in variables.items()),
        *launching.node_actions(nodes + launching.speech_nodes(arguments), arguments),
        *launching.rviz_actions(arguments, map_topic="sim/map"),
    ]
