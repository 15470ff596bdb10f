"""Turns the table of nodes into launch actions. Like the table, it needs nothing but ROS."""

import shutil
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from ament_index_python.packages import get_package_share_path
from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch.events.process import ProcessExited
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from wayword_ros.nodes import BAD_INPUT, NodeSpec, Parameters, has_display, speech_node

Arguments = Mapping[str, str]
SWITCH = ["true", "false", "True", "False"]
CONFIG = get_package_share_path("wayword") / "config"


def description(
    arguments: list[DeclareLaunchArgument], actions: Callable[[Arguments], list[Action]]
) -> LaunchDescription:
    """A launch file with the arguments that all share, and its own."""
    declare = DeclareLaunchArgument
    can_show = has_display() and shutil.which("rviz2") is not None
    shared = [
        declare(
            "model", default_value="", description="A trained model's folder, in place of ours."
        ),
        declare("namespace", default_value="", description="Gives a second robot."),
        declare("params", default_value="", description="A parameter file, read after ours."),
        declare(
            "rviz", default_value=str(can_show).lower(), choices=SWITCH, description="Open RViz."
        ),
    ]

    def start(context: LaunchContext) -> list[Action]:
        return actions(context.launch_configurations)

    return LaunchDescription([*arguments, *shared, OpaqueFunction(function=start)])


def mission_arguments() -> list[DeclareLaunchArgument]:
    """For a stack with an executor and a planner."""
    declare = DeclareLaunchArgument
    return [
        declare(
            "method",
            default_value="default",
            choices=["default", "paper"],
            description="The planner.",
        ),
        declare("confirm", default_value="", choices=["", *SWITCH], description="Wait for 'yes'."),
        declare("speech", default_value="false", choices=SWITCH, description="Listen."),
        declare(
            "speech_source",
            default_value="microphone",
            choices=["microphone", "topic"],
            description="What to listen to.",
        ),
        declare("speech_model", default_value="", description="A Whisper model's name or folder."),
    ]


def is_on(switch: str) -> bool:
    return switch.lower() == "true"


def executor_overrides(arguments: Arguments) -> Parameters:
    """Only what was given, so that a parameter file decides the rest."""
    return {"confirm": is_on(arguments["confirm"])} if arguments["confirm"] else {}


def speech_nodes(arguments: Arguments) -> list[NodeSpec]:
    listens = is_on(arguments["speech"])
    return [speech_node(arguments["speech_source"], arguments["speech_model"])] if listens else []


def tf_remappings(arguments: Arguments) -> dict[str, str]:
    namespaced = is_on(arguments.get("namespaced_tf", "true"))
    return {"/tf": "tf", "/tf_static": "tf_static"} if namespaced else {}


def node_actions(specs: Iterable[NodeSpec], arguments: Arguments) -> list[Action]:
    """A node that dies is started again, unless its input is at fault: that ends the launch."""
    files = [str(CONFIG / "wayword.yaml")]
    if arguments["params"]:
        files.append(str(Path(arguments["params"]).expanduser().resolve(strict=True)))
    return [
        Node(
            package="wayword",
            executable=spec.folder,
            name=spec.name,
            namespace=arguments["namespace"],
            parameters=[
                *files,
                {k: ParameterValue(v, value_type=type(v)) for k, v in spec.parameters.items()},
            ],
            remappings=list(spec.remappings.items()),
            output="screen",
            respawn=True,
            respawn_delay=1.0,
            on_exit=_end_on_bad_input,
        )
        for spec in specs
    ]


def rviz_actions(arguments: Arguments, map_topic: str) -> list[Action]:
    if not is_on(arguments["rviz"]):
        return []
    return [
        Node(
            package="wayword",
            executable="rviz",
            namespace=arguments["namespace"],
            arguments=[str(CONFIG / "wayword.rviz"), arguments["world"]],
            remappings=[("map", map_topic), *tf_remappings(arguments).items()],
        )
    ]


def _end_on_bad_input(event: ProcessExited, _: LaunchContext) -> list[Action]:
    return [Shutdown(reason="a bad file or parameter")] if event.returncode == BAD_INPUT else []
