"""The stack for a real robot that already has localisation and a laser."""

from dataclasses import replace

from launch import Action, LaunchDescription
from launch.actions import DeclareLaunchArgument

from wayword_ros import launching
from wayword_ros.nodes import brain_nodes, robot_executor


def generate_launch_description() -> LaunchDescription:
    declare, switch = DeclareLaunchArgument, launching.SWITCH
    arguments = [
        declare("world", default_value="", description="The world file; the executor needs one."),
        declare(
            "part",
            default_value="all",
            choices=["all", "executor", "brain"],
            description="Run only the executor (on the robot), or only the rest (on a laptop).",
        ),
        declare(
            "cmd_vel", default_value="", description="Another topic, such as twist_mux's input."
        ),
        declare(
            "use_sim_time", default_value="false", choices=switch, description="Follow /clock."
        ),
        declare(
            "link_timeout",
            default_value="2",
            description="For part:=executor: seconds cut off before it stops.",
        ),
        declare(
            "namespaced_tf",
            default_value="true",
            choices=switch,
            description="Read tf inside the namespace, as Nav2 does, rather than from /tf.",
        ),
    ]
    return launching.description(arguments + launching.mission_arguments(), _actions)


def _actions(arguments: launching.Arguments) -> list[Action]:
    actions = []
    if arguments["part"] != "brain":
        if not arguments["world"]:
            raise ValueError("a real robot needs its own world: add world:=FILE")
        # A misheard command must not move a real robot.
        cautious = {"confirm": True} if launching.is_on(arguments["speech"]) else {}
        overrides = {**cautious, **launching.executor_overrides(arguments)}
        overrides["use_sim_time"] = launching.is_on(arguments["use_sim_time"])
        if arguments["cmd_vel"]:
            overrides["cmd_vel_topic"] = arguments["cmd_vel"]
        if arguments["part"] == "executor":
            overrides["link_timeout"] = float(arguments["link_timeout"])
        executor = robot_executor(arguments["world"], overrides)
        executor = replace(executor, remappings=launching.tf_remappings(arguments))
        actions += launching.node_actions([executor], arguments)
    if arguments["part"] != "executor":
        brain = brain_nodes(arguments["model"], arguments["method"])
        actions += launching.node_actions(brain + launching.speech_nodes(arguments), arguments)
        actions += launching.rviz_actions(arguments, map_topic="map")
    return actions
