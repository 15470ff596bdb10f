import pytest

from robot_sim.robot import Noise

NOISE = {"position_noise": 0.01, "heading_noise": 0.01, "wheel_noise": 0.05, "range_noise": 0.01}
KITCHEN_DOORS = {"south": (2.6, 8.5, 0.45), "east": (6.0, 9.6, 0.45)}


@pytest.mark.parametrize("seed", range(3))
def test_it_goes_round_an_obstacle_and_repeats_no_visit(scenario, seed):
    sim = scenario(noise=Noise(**NOISE, seed=seed))
    request = sim.order("F(mail_room & F workshop) & G !lab")
    sim.wait_for(lambda: sim.is_in("hallway"))
    sim.robot.obstacles["box"] = (13.0, 6.0, 0.3)
    assert sim.finish(request) == "ok"
    assert sim.drove("F(mail_room & F workshop) & G !lab & G(hallway -> G !mail_room)")


def test_it_stops_for_something_that_appears_just_ahead(sim):
    request = sim.order("F workshop")
    sim.wait(10)
    x, y, _ = sim.robot.pose
    sim.robot.obstacles["person"] = (x + 0.7, y, 0.25)
    assert sim.finish(request) == "ok"


def test_a_shut_door_means_the_other_one(sim):
    sim.robot.obstacles["south"] = KITCHEN_DOORS["south"]
    assert sim.finish(sim.order("F kitchen")) == "ok"
    assert sim.drove("F lounge")


def test_a_shut_way_is_waited_for_then_fails_and_prohibitions_still_hold(sim):
    sim.robot.obstacles["south"] = KITCHEN_DOORS["south"]
    request = sim.order("F kitchen & G !lounge")
    assert sim.finish(request) == "failed"
    assert "shut the way" in request.reason
    assert 30 < sim.robot.time < 60
    assert sim.drove("G !lounge")


def test_it_goes_on_when_the_way_opens(sim):
    sim.robot.obstacles["south"] = KITCHEN_DOORS["south"]
    request = sim.order("F kitchen & G !lounge")
    sim.wait_for(lambda: sim.activity == "waiting")
    sim.wait(5)
    sim.robot.obstacles.clear()
    assert sim.finish(request) == "ok"


def test_with_every_door_shut_it_gives_up(sim):
    sim.robot.obstacles |= KITCHEN_DOORS
    assert sim.finish(sim.order("F kitchen")) == "failed"
