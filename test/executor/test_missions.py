import numpy as np
import pytest

from executor_node.intake import MAX_WAITING
from wayword_core.formula import parse
from wayword_core.trajectory import Checker


@pytest.mark.parametrize(
    "formula",
    [
        "F(kitchen & F(workshop & F office))",
        "F library & F mail_room",
        "F workshop & G !hallway",
        "!hallway U (lounge & F lab)",
        "F(office & (!hallway U workshop))",
        "lobby U charger",
        "F G kitchen",
        "F[0:30] lab",
        "F(kitchen & F[0:40] meeting_room)",
        "F(G[0:10] mail_room & F office)",
        "F(G[0:40] mail_room & F[0:70] office)",
        "F(kitchen & F here)",
        "F lab & G(hallway -> F kitchen)",
    ],
)
def test_the_driven_path_passes_the_checker(sim, formula):
    assert sim.finish(sim.order(formula)) == "ok"
    assert Checker(sim.world).faults(sim.driven, parse(formula)) == []
    assert sim.replies[0].startswith("OK: I will")
    assert sim.replies[1].startswith("Done")
    assert len(sim.replies) == 2


def test_it_ends_at_a_places_pose(sim):
    sim.finish(sim.order("F charger"))
    error = sim.robot.pose.relative(sim.world.places["charger"].pose)
    assert np.abs(error).max() < 0.05


def test_a_final_wait_is_served_before_success(sim):
    request = sim.order("F G[0:20] kitchen")
    sim.wait_for(lambda: sim.is_in("kitchen"))
    arrived = sim.robot.time
    assert sim.finish(request) == "ok"
    assert sim.robot.time > arrived + 20


def test_a_patrol_goes_on_until_stopped_and_nothing_can_follow_it(sim):
    request = sim.order("G F kitchen & G F mail_room")
    for place in ["kitchen", "mail_room"] * 3:
        sim.wait_for(lambda place=place: sim.is_in(place))
    assert "never ends" in sim.tell("after that, go to the lab").reason
    assert request.status is None


def test_the_base_is_left_to_others_unless_driving_or_stopping(sim):
    sim.wait(1)
    assert sim.sent is None
    sim.finish(sim.order("F kitchen"))
    sim.wait(1)
    assert sim.sent is None


def test_a_new_command_replaces_the_mission_and_names_it(sim):
    first = sim.tell("go to the workshop")
    sim.reach_speed()
    assert sim.finish(sim.tell("go to the kitchen")) == "ok"
    assert first.status.value == "replaced"
    assert 'abandoned "go to the workshop"' in sim.replies[1]
    assert sim.drove("F G kitchen & G !workshop")


@pytest.mark.parametrize(
    ("text", "is_formula", "status"),
    [
        ("go to the garage", False, "refused"),
        ("F lab & G !lab", True, "infeasible"),
        ("F(", True, "refused"),
    ],
)
def test_a_command_that_is_turned_down_leaves_the_mission_alone(sim, text, is_formula, status):
    first = sim.tell("go to the workshop")
    sim.reach_speed()
    second = sim.tell(text, is_formula)
    assert sim.finish(first) == "ok"
    assert second.status.value == status
    assert "the current mission carries on" in sim.replies[1]


def test_after_that_extends_the_mission_and_keeps_its_prohibitions(sim):
    first = sim.order("F kitchen & G !hallway")
    sequel = sim.tell("after that, go to the lab")
    sim.reach_speed()
    assert sim.finish(sim.tell("after that, go to the hallway")) == "infeasible"
    assert (sim.finish(first), sim.finish(sequel)) == ("ok", "ok")
    assert sim.drove("F(kitchen & F lab) & G !hallway")


def test_a_robot_in_a_forbidden_place_leaves_and_says_so(sim):
    assert sim.finish(sim.order("F office & G !lobby")) == "ok"
    assert "lobby" in sim.replies[0].split(";")[-1]
    assert sim.drove("lobby U G !lobby")


def test_a_deadline_runs_through_a_pause(sim):
    request = sim.order("F[0:30] lab")
    sim.reach_speed()
    sim.tell("pause")
    assert sim.finish(request) == "failed"
    assert "deadline" in request.reason


def test_a_missed_deadline_is_not_restarted_by_going_back(sim):
    request = sim.order("F(kitchen & F[0:30] mail_room)")
    sim.wait_for(lambda: sim.is_in("kitchen"))
    sim.wait_for(lambda: sim.is_in("lobby"))
    sim.tell("pause")
    sim.wait(31)
    assert request.status.value == "failed"


def test_status_says_what_remains(sim):
    sim.order("F(kitchen & F lab)")
    sim.wait_for(lambda: sim.is_in("kitchen"))
    sim.step()
    sim.tell("what are you doing?")
    assert sim.replies[-1] == "I am driving in the kitchen; I still have to go to the lab."


@pytest.mark.parametrize(
    ("answer", "status"), [("yes", "ok"), ("no", "stopped"), ("status", "timeout")]
)
def test_confirming(scenario, answer, status):
    sim = scenario(confirm=True)
    request = sim.tell("go to the kitchen")
    sim.wait(5)
    assert (sim.activity, sim.robot.pose) == ("confirming", sim.world.start)
    assert "go to the kitchen" in sim.replies[0]
    sim.tell(answer)
    assert sim.finish(request) == status
    assert sim.is_in("kitchen") == (status == "ok")


def test_a_flood_is_bounded_and_stop_still_works(sim):
    sim.services.silent.add("translate")
    requests = [sim.tell("go to the lab") for _ in range(1000)]
    assert sum(request.status is None for request in requests) == MAX_WAITING
    sim.tell("stop")
    assert all(request.status for request in requests)


def test_after_that_needs_what_it_follows_to_have_been_done(sim):
    sim.tell("go to the garage")
    assert "has not been done" in sim.tell("after that, go to the lab").reason
    sim.finish(sim.order("F kitchen & G !hallway"))
    assert sim.finish(sim.tell("after that, go to the lab")) == "ok"
    assert sim.drove("F(kitchen & F lab) & G !hallway")


def test_a_goal_that_was_only_grazed_is_still_visited_after_an_interruption(sim):
    request = sim.order("F(kitchen & F lab)")
    sim.wait_for(lambda: sim.robot.pose.y > 8.35)
    sim.tell("pause")
    sim.wait(2)
    assert not sim.is_in("kitchen")
    sim.executor.senses.see_pose(sim.robot.pose._replace(y=8.605))  # noise, just over the border
    sim.wait(1)
    sim.tell("continue")
    assert sim.finish(request) == "ok"
    assert sim.drove("F(kitchen & F lab)")
