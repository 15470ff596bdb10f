"""The gridworld and one of its agents."""

from launch import Action, LaunchDescription
from launch.actions import DeclareLaunchArgument, SetEnvironmentVariable
from launch_ros.actions import Node

from wayword_ros import launching
from wayword_ros.nodes import gridworld_nodes, loopback_environment


def generate_launch_description() -> LaunchDescription:
    declare = DeclareLaunchArgument
    arguments = [
        declare("agent", default_value="logic", description="logic, or a trained DQN's folder."),
        declare(
            "layout",
            default_value="",
            choices=["", "paper", "random"],
            description="The paper's, or a new one for each episode.",
        ),
        declare(
            "loopback",
            default_value="true",
            choices=launching.SWITCH,
            description="Keep all traffic on this machine.",
        ),
    ]
    return launching.description(arguments, _actions)


def _actions(arguments: launching.Arguments) -> list[Action]:
    variables = loopback_environment() if launching.is_on(arguments["loopback"]) else {}
    overrides = {"layout": arguments["layout"]} if arguments["layout"] else {}
    nodes = gridworld_nodes(arguments["agent"], arguments["model"], overrides)
    actions = [
        *(SetEnvironmentVariable(name, value) for name, value in variables.items()),
        *launching.node_actions(nodes, arguments),
    ]
    if launching.is_on(arguments["rviz"]):
        config = str(launching.CONFIG / "gridworld.rviz")
        namespace = arguments["namespace"]
        actions.append(
            Node(package="rviz2", executable="rviz2", namespace=namespace, arguments=["-d", config])
        )
    return actions
