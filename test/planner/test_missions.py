"""What plans look like: the design's kinds of mission, on a small flat."""

from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest
import shapely
from planner.floor_plans import depths_along, flat, grid_of, planned, standstills, world_of

from rstl_planner_node.planner import Planner
from wayword_core.errors import Infeasible
from wayword_core.geometry import Pose, wrap_angle
from wayword_core.trajectory import Checker
from wayword_core.world import Place, Robot
from wayword_core.world.model import disc

FLAT = flat()


@pytest.fixture(scope="module")
def plan():
    planner = Planner(FLAT)
    return lambda text, start=None, **request: planned(FLAT, text, start, planner, **request)


def depths(trajectory, name):
    return depths_along(trajectory, FLAT.places[name].area)


def visits(trajectory, *names):
    """The named places, in the order in which the whole body is in them."""
    inside = np.array([depths(trajectory, name) >= 0.2 for name in names]).T
    return [name for name, _ in groupby(names[row.argmax()] for row in inside if row.any())]


def test_a_sequence_is_visited_in_order_with_the_whole_body(plan):
    trajectory = plan("F(lab & F(desk & F rug))").trajectory
    assert visits(trajectory, "lab", "desk") == ["lab", "desk"]
    assert depths(trajectory, "rug")[-1] > 0.2


def test_free_choices_take_the_shorter_way(plan):
    assert visits(plan("F lab & F desk").trajectory, "lab", "desk") == ["desk", "lab"]
    assert visits(plan("F(lab | desk)").trajectory, "lab", "desk") == ["desk"]


def test_it_parks_clear_of_the_doorway(plan):
    assert 0.5 < depths(plan("F lab").trajectory, "lab")[-1] < 0.8


def test_it_keeps_a_margin_from_walls_and_forbidden_places(plan):
    trajectory = plan("F lab & G !rug").trajectory
    assert not FLAT.map.grazes(trajectory.points, 0.28).any()
    assert depths(trajectory, "rug").max() < -0.25


def test_until_lifts_a_prohibition(plan):
    assert visits(plan("(!hall U desk) & F lab").trajectory, "desk", "hall") == ["desk", "hall"]


def test_it_passes_between_places_that_share_a_border(plan):
    assert depths(plan("office U hall").trajectory, "hall")[-1] > 0.2


def test_staying_in_a_concave_place_keeps_the_body_in():
    ell = shapely.Polygon([(0.2, 0.2), (6, 0.2), (6, 5.5), (4.5, 5.5), (4.5, 1.8), (0.2, 1.8)])
    world = world_of({"ell": Place("ell", ell), "top": (5.2, 5, 0.4)})
    assert depths_along(planned(world, "F top & G ell").trajectory, ell).min() > 0.2


def test_a_goal_is_not_visited_from_behind_its_wall():
    world = world_of({"room": (4.7, 0, 8, 4)}, walls=[(5, 0, 5.1, 4.5)])
    assert planned(world, "F room").trajectory.points[-1, 0] > 5.3


def test_a_goal_with_no_room_for_the_body_is_still_visited():
    world = world_of(
        {"sliver": (4.7, 0, 8, 4), "dot": (2.013, 3.004, 0.012), "desk": (1, 5, 0.5)},
        [(5, 0, 5.1, 6)],
    )
    trajectory = planned(world, "F(sliver & F(dot & F desk))").trajectory
    assert depths_along(trajectory, world.places["desk"].area)[-1] > 0.2


@pytest.mark.parametrize("text", ["F dock", "F(desk & F dock)", "F G dock", "F[0:90] dock"])
def test_it_ends_at_the_last_goals_pose(plan, text):
    assert plan(text).trajectory.pose(-1) == pytest.approx(FLAT.places["dock"].pose)


def test_a_pose_on_the_way_is_not_the_end(plan):
    assert depths(plan("F(dock & F lab)").trajectory, "lab")[-1] > 0.2


def test_a_pose_out_of_reach_is_reported():
    world = world_of({"bay": Place("bay", disc(5, 3, 1), pose=Pose(5.5, 3, 0))}, [(5.3, 2, 6, 4)])
    assert "exact pose for the bay" in planned(world, "F bay").note


def test_it_comes_back_to_where_it_was_told(plan):
    assert plan("F(lab & F here)").trajectory.pose(-1) == pytest.approx(FLAT.start)
    assert plan("F here", here=Pose(6, 5, 1)).trajectory.pose(-1) == pytest.approx((6, 5, 1))


@pytest.mark.parametrize("text", ["true", "G !lab", "F office", "G(lab -> F desk)"])
def test_what_already_holds_takes_one_row(plan, text):
    assert len(plan(text).trajectory.rows) == 1


def test_a_reaction_follows_its_trigger(plan):
    assert visits(plan("F lab & G(lab -> F desk)").trajectory, "lab", "desk") == ["lab", "desk"]


def test_a_patrol_is_a_short_way_in_and_one_tour(plan):
    trajectory = plan("G F desk & G F lab & G F dock").trajectory
    lap = replace(trajectory, rows=trajectory.rows[trajectory.loop_from :])
    assert {*visits(lap, "desk", "lab", "dock")} == {"desk", "lab", "dock"}
    assert lap.length < 21
    assert trajectory.length - lap.length < 4.5


def test_a_one_off_goal_stays_out_of_the_lap(plan):
    trajectory = plan("F lab & G F desk & G F dock").trajectory
    assert depths(trajectory, "lab")[trajectory.loop_from :].max() < 0


@pytest.mark.parametrize(
    ("text", "waits"),
    [
        ("F(G[0:10] desk & F lab)", [("desk", 10)]),
        ("F G[0:20] lab", [("lab", 20)]),
        ("F(G[0:3] hall & F G[0:4] lab)", [("hall", 3), ("lab", 4)]),
        ("G[0:5] office & F lab", []),
        ("G F G[0:4] (hall & !rug) & G F desk", [("hall", 4)]),
        ("G F G[0:3] desk & G F lab", [("desk", 3)]),
    ],
)
def test_waiting_is_standing_still_for_the_whole_time(plan, text, waits):
    trajectory = plan(text).trajectory
    assert len(standstills(trajectory)) == len(waits)
    for (row, seconds), (name, asked) in zip(standstills(trajectory), waits, strict=True):
        assert depths(trajectory, name)[row] > 0.2
        assert seconds == pytest.approx(asked + 0.3)


def test_a_deadline_changes_the_order(plan):
    trajectory = plan("F[0:24] lab & F desk").trajectory
    assert visits(trajectory, "lab", "desk") == ["lab", "desk"]


def test_two_waits_with_deadlines_are_not_taken_for_a_contradiction(plan):
    trajectory = plan("F[0:24] G[0:2] lab & F[0:60] G[0:2] desk").trajectory
    assert visits(trajectory, "lab", "desk") == ["lab", "desk"]


def test_a_timed_prohibition_is_waited_out_or_gone_round(plan):
    assert 30 < plan("G[0:30] !hall & F lab").trajectory.duration < 48
    assert plan("G[0:600] !rug & F lab").trajectory.duration < 30


def test_a_near_deadline_makes_it_hurry(plan):
    easy = plan("F[0:100] lab").trajectory
    arrival = easy.times[(depths(easy, "lab") > 0).argmax()]
    assert plan(f"F[0:{arrival + 0.2:.1f}] lab").trajectory.duration < easy.duration - 0.5


def test_it_leaves_a_forbidden_start_by_the_shortest_way_and_says_so(plan):
    result = plan("F desk & G !rug", start=(5.6, 5.0, 0))
    assert "in the rug" in result.note
    leaving = result.trajectory.points[: (depths(result.trajectory, "rug") < -0.2).argmax()]
    assert np.hypot(*(leaving - (5.6, 5.0)).T).max() < 0.5


@pytest.mark.parametrize("text", ["F desk & G !hall", "F rug & G !hall", "F[0:99] desk & G !hall"])
def test_the_way_out_is_no_licence_to_cross_or_run_errands(plan, text):
    with pytest.raises(Infeasible, match="hall"):
        plan(text, start=(6.6, 4.5, 0))


def test_the_way_out_is_not_stretched_to_meet_a_deadline():
    world = world_of({"yard": (1, 1, 9, 5), "far": (9.6, 3, 0.3)}, start=(1.3, 3, 0))
    assert planned(world, "F far & G !yard").trajectory.length > 12
    with pytest.raises(Infeasible, match="at least"):
        planned(world, "F[0:20] far & G !yard")


@pytest.mark.parametrize("text", ["F[60:70] desk", "G F desk & G F dock & G[0:30] !desk"])
def test_it_never_waits_in_a_forbidden_place(plan, text):
    trajectory = plan(f"{text} & G !rug", start=(4.5, 5, 0)).trajectory
    assert trajectory.times[depths(trajectory, "rug") > -0.2].max() < 5


def test_a_deadline_goes_round_a_slow_place():
    slow = Place("ward", shapely.box(3, 0, 7, 2), max_speed=0.1)
    world = world_of({"ward": slow, "far": (9, 1, 0.5)})
    assert planned(world, "F[0:30] far").trajectory.duration < 23


def test_a_patrol_waits_out_a_timed_rule_before_its_first_lap(plan):
    trajectory = plan("G F desk & G F lab & G[0:60] !lab").trajectory
    assert trajectory.times[-1] - trajectory.times[trajectory.loop_from] < 45


@pytest.mark.parametrize("x", [0.18, 0.2, 0.2001, 0.213])
def test_it_starts_a_hair_from_a_wall(plan, x):
    trajectory = plan("F(desk & F here)", start=(x, 1.234, 3.0)).trajectory
    assert trajectory.pose(-1) == pytest.approx((x, 1.234, 3.0), abs=0.08)


@pytest.mark.parametrize("gap", [0.1995, 0.2005, 0.2015, 0.2025, 0.21])
def test_it_starts_a_hair_from_a_forbidden_place(plan, gap):
    assert depths(plan("F lab & G !rug", start=(4.2 - gap, 5, 0)).trajectory, "lab")[-1] > 0.2


def test_it_goes_round_what_the_laser_saw(plan):
    seen = tuple((x, 2.0) for x in np.arange(0.5, 2.0, 0.04).tolist())
    trajectory = plan("F desk", obstacles=seen).trajectory
    assert not any(Checker(FLAT.with_obstacles(seen)).collisions(trajectory))


@pytest.mark.parametrize("text", ["F(lab & F(desk & F dock))", "G F desk & G F lab", "F[0:19] lab"])
def test_a_differential_drive_can_follow_the_rows(plan, text):
    trajectory, robot = plan(text, start=(1, 1, -2.5)).trajectory, FLAT.robot
    seconds = np.diff(trajectory.times)
    speeds = np.hypot(*np.diff(trajectory.points, axis=0).T) / seconds
    turn_rates = wrap_angle(np.diff(trajectory.yaws)) / seconds
    between = np.convolve(seconds, [0.5, 0.5])
    assert (abs(np.diff(speeds, prepend=0, append=0)) / between).max() <= robot.max_acceleration
    changes = abs(np.diff(turn_rates, prepend=0, append=0)) / between
    assert changes.max() <= robot.max_turn_acceleration
    assert speeds[0] == 0 != turn_rates[0]


def test_it_slows_down_only_in_a_slow_place():
    slow = Place("ward", shapely.box(3, 0, 5, 6), max_speed=0.1)
    trajectory = planned(world_of({"ward": slow, "far": (9, 1, 0.5)}), "F far").trajectory
    assert 20 < trajectory.duration < 45


@pytest.mark.parametrize("origin", [(0, 0, 0), (0.13, -0.21, 0.1)])
def test_it_honours_a_keep_out_mask_however_it_lies(origin):
    mask = grid_of((6, 4.9), [(4, 0, 5, 4)], resolution=0.07, origin=origin, enclosed=False)
    assert planned(world_of({"far": (9, 1, 0.5)}, keepout=mask), "F far").trajectory.length > 9.5


def test_a_rotated_map_gives_the_same_path_rotated():
    walls = [(3, 0, 3.1, 4)]
    straight = planned(world_of({"far": (8, 1, 0.5)}, walls), "F far").trajectory
    world = world_of(
        {"far": (4, 6, 0.5)}, walls, start=(4, -1, np.pi / 2), origin=(5, -2, np.pi / 2)
    )
    assert planned(world, "F far").trajectory.length == pytest.approx(straight.length, abs=0.02)


@pytest.mark.parametrize(
    ("radius", "door", "resolution"),
    [(0.2, 0.45, 0.05), (0.23, 0.5, 0.1), (0.04, 0.2, 0.2), (0.6, 1.3, 0.05)],
)
def test_it_threads_a_door_that_is_barely_wide_enough(radius, door, resolution):
    walls = [(5, 0, 5.2, 3), (5, 3 + door, 5.2, 6)]
    world = world_of({"far": (9, 1, 0.5)}, walls, robot=Robot(radius), resolution=resolution)
    assert planned(world, "F far").trajectory.length < 11


def test_an_uncertain_place_is_given_a_wider_berth():
    berths = []
    for sigma in (0.0, 0.3):
        spill = Place("spill", disc(5, 2.9, 0.5), sigma=sigma)
        world = world_of({"spill": spill, "far": (9, 3, 0.5)}, start=(1, 3, 0))
        berths.append(
            -depths_along(planned(world, "F far & G !spill").trajectory, spill.area).max()
        )
    assert berths[1] > berths[0] + 0.3
