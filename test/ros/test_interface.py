"""The topics, services and action of one simulated stack."""

import pytest
from action_msgs.msg import GoalStatus
from nav_msgs.msg import OccupancyGrid, Path
from rcl_interfaces.srv import DescribeParameters
from rclpy.action import ActionClient
from std_msgs.msg import String
from visualization_msgs.msg import MarkerArray
from wayword import msg, srv
from wayword.action import ExecuteCommand

from wayword_core.formula import parse
from wayword_core.trajectory import Checker
from wayword_core.world import load_world
from wayword_ros import qos
from wayword_ros.convert import formulas

from ros_harness import drove_right, private_domain, simulated_stack


@pytest.fixture(scope="module")
def stack():
    with private_domain() as context, simulated_stack(context) as operator:
        yield operator


@pytest.fixture
def operator(stack):
    assert stack.carry_out("go to the lobby").startswith("Done")
    stack.driven()
    return stack


@pytest.fixture(scope="module")
def execute(stack):
    client = ActionClient(stack.node, ExecuteCommand, "execute")
    stack.wait_for(client.server_is_ready)
    yield lambda text, **options: stack.result(
        client.send_goal_async(ExecuteCommand.Goal(text=text), **options)
    )
    client.destroy()


def test_a_typed_command_is_driven_and_shown(operator):
    trees = operator.collect(msg.SyntaxTree, "syntax_tree", qos.LATCHED)
    drawn = operator.collect(MarkerArray, "markers", qos.LATCHED)
    operator.wait_for(lambda: trees and drawn)  # the viz node may be the last to start
    assert operator.carry_out(
        "go to the office via the mail room, avoiding the hallway"
    ).startswith("Done")
    meaning = parse("F(mail_room & F office) & G !hallway")
    assert drove_right(load_world(), operator.driven(), meaning)
    assert formulas.to_formula(trees[-1]).places == meaning.places
    operator.wait_for(lambda: "trail" in {marker.ns for marker in drawn[-1].markers})

    late = [
        (Path, "route"),
        (MarkerArray, "markers"),
        (msg.World, "world"),
        (OccupancyGrid, "sim/map"),
    ]
    route, markers, world, _ = latched = [operator.collect(*topic, qos.LATCHED) for topic in late]
    operator.wait_for(lambda: all(latched))
    assert route[-1].header.frame_id == "map"
    assert len(route[-1].poses) > 10
    assert "mail room" in [place.name for place in world[-1].places]
    groups = {marker.ns for marker in markers[-1].markers}
    assert groups >= {"places", "names", "route", "robot", "trail", "read-back", "syntax tree"}
    assert len({(marker.ns, marker.id) for marker in markers[-1].markers}) == len(
        markers[-1].markers
    )


def test_a_formula_is_driven(operator):
    publisher = operator.node.create_publisher(String, "formula", qos.EVENTS)
    operator.wait_for(publisher.get_subscription_count)
    operator.wait(0.3)
    operator.replies.clear()
    publisher.publish(String(data="F charger"))
    assert operator.reply("Done") == "Done: go to the charger."


def test_stop(operator):
    operator.say("go to the workshop")
    operator.wait_for(lambda: operator.speed > 0.4)
    operator.say("Stop!")
    assert "go to the workshop" in operator.reply("Stopped")
    operator.wait_for(lambda: operator.speed == 0)
    operator.driven()
    operator.wait(0.5)
    assert operator.driven().length == 0


def test_the_services_work_alone_and_move_nothing(operator):
    tree = operator.call(srv.Translate, "translate", text="go to the lab").tree
    assert tree.formula == "F lab"
    assert operator.call(srv.Plan, "plan", tree=tree).routes.chosen.x[-1] > 10
    contradiction = msg.SyntaxTree(formula="F lab & G !lab")
    assert (
        operator.call(srv.Plan, "plan", tree=contradiction).outcome.code == msg.Outcome.INFEASIBLE
    )
    assert operator.call(srv.Plan, "plan").outcome.code == msg.Outcome.REFUSED
    assert operator.driven().length == 0


def test_the_action_gives_feedback_and_a_named_code(operator, execute):
    feedback = []
    ending = operator.result(
        execute("go to the kitchen", feedback_callback=feedback.append).get_result_async()
    )
    assert (ending.status, ending.result.outcome.code) == (
        GoalStatus.STATUS_SUCCEEDED,
        msg.Outcome.OK,
    )
    assert "go to the kitchen" in [each.feedback.status.remaining_readback for each in feedback]
    ending = operator.result(execute("go to the garage").get_result_async())
    assert (ending.status, ending.result.outcome.code) == (
        GoalStatus.STATUS_ABORTED,
        msg.Outcome.REFUSED,
    )


def test_an_action_can_be_replaced_or_cancelled(operator, execute):
    first, second = execute("go to the workshop"), execute("go to the library")
    assert operator.result(first.get_result_async()).result.outcome.code == msg.Outcome.REPLACED
    operator.wait_for(lambda: operator.speed > 0.2)
    second.cancel_goal_async()
    assert operator.result(second.get_result_async()).status == GoalStatus.STATUS_CANCELED
    operator.wait_for(lambda: operator.speed == 0)


def test_an_obstacle_added_while_running_is_driven_round(operator):
    assert operator.carry_out("go to the charger").startswith("Done")  # well clear of the door
    operator.call(srv.SetObstacle, "sim/set_obstacle", name="box", x=2.6, y=8.5, radius=0.45)
    assert operator.carry_out("go to the kitchen").startswith("Done")
    assert Checker(load_world()).satisfies(operator.driven(), parse("F(lounge & F kitchen)"))
    assert (
        operator.call(srv.SetObstacle, "sim/set_obstacle", name="box").outcome.code
        == msg.Outcome.OK
    )


def test_nothing_is_published_where_a_real_base_listens(stack):
    assert stack.node.count_publishers("sim/cmd_vel") == 1
    assert [
        stack.node.count_publishers(t) for t in ("cmd_vel", "odom", "scan", "map", "/clock")
    ] == [0] * 5


def test_parameters_are_described_with_their_ranges(stack):
    (patience,) = stack.call(
        DescribeParameters, "executor/describe_parameters", names=["patience"]
    ).descriptors
    assert "Seconds" in patience.description
    assert patience.floating_point_range[0].to_value == 3600
