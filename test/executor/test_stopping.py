from dataclasses import replace

import pytest

from wayword_core.geometry import STILL, Pose, Velocity


@pytest.mark.parametrize("words", ["stop", "Stop!", "halt", "please stop now", "cancel that"])
def test_stop_takes_effect_in_the_next_period_with_both_services_dead(sim, words):
    request = sim.order("F workshop")
    sim.reach_speed()
    sim.services.silent |= {"translate", "plan"}
    sim.tell("go to the lab")
    sim.tell(words)
    sim.step()
    assert (sim.sent, request.status.value) == (STILL, "stopped")


@pytest.mark.parametrize("service", ["translate", "plan"])
def test_an_answer_that_comes_after_stop_is_dropped(sim, service):
    sim.services.silent.add(service)
    sim.tell("go to the lab")
    sim.wait(1)
    sim.tell("stop")
    sim.services.release()
    sim.wait(5)
    assert sim.robot.pose == sim.world.start


@pytest.mark.parametrize("service", ["translate", "plan"])
def test_a_dead_service_is_a_timeout(sim, service):
    sim.services.silent.add(service)
    assert sim.finish(sim.tell("go to the lab")) == "timeout"


def test_pause_and_continue(sim):
    request = sim.order("F(kitchen & F workshop)")
    sim.wait_for(lambda: sim.is_in("lounge") or sim.is_in("hallway"))
    sim.tell("pause")
    sim.wait(1)
    paused_at = sim.robot.pose
    sim.wait(60)
    assert (sim.activity, sim.robot.pose, sim.sent) == ("paused", paused_at, None)
    sim.tell("continue")
    assert sim.finish(request) == "ok"
    assert not sim.drove("F(kitchen & F(!kitchen & F kitchen))")


def test_a_pause_also_holds_a_command_that_is_still_being_planned(sim):
    sim.services.silent.add("plan")
    sim.tell("go to the lab")
    sim.tell("wait")
    sim.services.release()
    sim.wait(5)
    assert (sim.activity, sim.robot.pose) == ("paused", sim.world.start)


def test_an_objection_holds_the_robot_at_once_and_pauses_when_refused(sim):
    sim.order("F workshop")
    sim.reach_speed()
    sim.services.silent.add("translate")
    objection = sim.tell("no, not that way, you silly thing")
    sim.step()
    assert sim.sent == STILL
    assert sim.finish(objection) == "timeout"
    assert sim.activity == "paused"


@pytest.mark.parametrize("lost", ["pose", "scan"])
def test_a_stale_sensor_stops_the_robot_until_it_is_back(sim, lost):
    request = sim.order("F workshop")
    sim.reach_speed()
    for _ in range(14):
        sim.act()
        if lost == "scan":
            sim.executor.senses.see_pose(sim.robot.pose)
        else:
            sim.executor.see_scan(sim.robot.scan())
    assert sim.sent == STILL
    assert lost in sim.executor.state.problem
    assert sim.finish(request) == "ok"


def test_a_sensor_that_stays_away_fails_the_mission(sim):
    request = sim.order("F workshop")
    sim.reach_speed()
    for _ in range(700):
        sim.act()
    assert (request.status.value, request.reason) == ("failed", "the pose has gone stale")


def test_a_frozen_pose_with_fresh_stamps_pauses_the_robot(sim):
    sim.order("F workshop")
    sim.wait(5)
    frozen = sim.robot.pose
    for _ in range(200):
        sim.act()
        sim.executor.senses.see_pose(frozen)
        sim.executor.see_scan(sim.robot.scan())
    assert sim.activity == "paused"
    assert sim.robot.pose.distance_to(frozen) < 0.5


@pytest.mark.parametrize("joystick", [STILL, Velocity(-0.3, 0.0), Velocity(0.3, 1.2)])
def test_being_overridden_is_noticed(sim, joystick):
    sim.order("F workshop")
    sim.wait(2)
    for _ in range(30):
        sim.executor.tick()
        sim.robot.command(joystick)
        sim.robot.step()
        sim.sense()
    assert sim.activity == "paused"
    assert "not moving as I command" in sim.replies[-1]


def test_a_jump_in_localisation_visits_nothing_and_is_recovered_from(sim):
    request = sim.order("F(office & F kitchen)")
    sim.wait(2)
    sim.robot.pose = Pose(11.5, 1.8, 0.0)  # in the lab; the straight line there crosses the office
    sim.wait(1.5)
    assert "office" in sim.executor.state.remaining.places
    assert sim.finish(request) == "ok"
    assert sim.is_in("kitchen")


def test_it_stops_short_of_a_forbidden_place_when_pushed_towards_it(sim):
    request = sim.order("F workshop & G !lab & G !office")
    sim.wait_for(lambda: sim.robot.pose.x > 10.6)
    sim.robot.pose = sim.robot.pose._replace(yaw=-0.4)
    assert sim.finish(request) == "ok"
    assert sim.drove("G !lab")


def test_being_carried_into_a_forbidden_place_fails_the_mission(sim):
    request = sim.order("F workshop & G !lab")
    sim.wait(2)
    sim.robot.pose = Pose(11.5, 1.8, 0.0)
    assert sim.finish(request) == "failed"


@pytest.mark.parametrize("words", ["could you stop for me", "you have to stop now", "quit moving"])
def test_wordy_stops(sim, words):
    request = sim.order("F workshop")
    sim.tell(words)
    assert request.status.value == "stopped"


@pytest.mark.parametrize(
    "words", ["stop going to the lab", "ok stop patrolling the lab and the office"]
)
def test_calling_a_trip_off_never_sends_the_robot_there(sim, words):
    sim.order("F lab")
    sim.reach_speed()
    sim.tell(words)
    sim.wait(60)
    assert sim.drove("G !lab")


def test_stop_names_what_it_drops(scenario):
    sim = scenario(confirm=True)
    sim.order("G !lab")
    sim.tell("stop")
    assert sim.replies[-1] == 'Stopped; I have not acted on "keep out of the lab".'


def test_no_to_the_read_back_of_an_objection_leaves_the_robot_paused(scenario):
    sim = scenario(confirm=True)
    sim.order("F lab")
    sim.tell("yes")
    sim.reach_speed()
    sim.tell("never enter the office")
    sim.tell("no")
    sim.wait(3)
    assert sim.activity == "paused"


def test_a_frozen_pose_is_noticed_however_slow_the_robot(scenario, office):
    sim = scenario(replace(office, robot=replace(office.robot, max_speed=0.1)))
    sim.order("F workshop")
    sim.wait(5)
    frozen = sim.robot.pose
    for _ in range(400):
        sim.act()
        sim.executor.senses.see_pose(frozen)
        sim.executor.see_scan(sim.robot.scan())
    assert sim.robot.pose.distance_to(frozen) < 0.3


def test_a_glitch_in_the_pose_is_no_visit(sim):
    sim.order("!office W lab")
    request = sim.order("F(lab & F kitchen)")
    sim.wait(2)
    sim.executor.senses.see_pose(Pose(11.5, 1.8))
    sim.wait(3)
    assert len(sim.executor.state.rules) == 1
    assert sim.finish(request) == "ok"
    assert sim.drove("F(lab & F kitchen) & (!office U lab)")
