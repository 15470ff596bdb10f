"""Every way of not getting a plan, and what the user is told."""

import math
import re

import pytest
from planner.floor_plans import flat, grid_of, planned, world_of

from rstl_planner_node.planner import Planner
from wayword_core.contracts import PlanRequest
from wayword_core.errors import Infeasible, Refused, TimedOut
from wayword_core.formula import parse
from wayword_core.geometry import Pose

FLAT = flat()


@pytest.fixture(scope="module")
def planner():
    return Planner(FLAT)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            "F lab & G !hall",
            "the lab can only be reached through the hall, which you told me to avoid",
        ),
        ("F(desk & F lab) & G !dock & G !hall", "^the lab can only be reached through the hall,"),
        ("G F lab & G F desk & G !hall", "^the lab can only be reached through the hall,"),
        ("F rug & G !hall", "the rug lies inside the hall"),
        ("F desk & F lab & F vault & F dock", "no way to the vault that is wide enough"),
        ("F lab & G !lab", "contradiction"),
        ("false", "contradiction"),
        ("F G lab & G F !lab", "no route does all of this"),
        ("G lab", "I am not in the lab"),
        ("F lab & G office", "the lab can't be reached without leaving the office"),
        ("F(desk & lab)", "the desk and the lab don't overlap"),
        ("F desk & G(desk -> F[0:5] lab)", "that takes at least"),
        ("F[0:5] lab", "that takes at least 1[23] s"),
        ("F[0:16] lab & F[0:16] desk", "that takes at least"),
        ("F(desk & F[0:5] lab)", "from the goal before it, that takes at least"),
        ("F[0:20] desk & G[0:30] !desk", "within 20 s, that is a contradiction"),
    ],
)
def test_infeasible_names_the_cause(planner, text, reason):
    with pytest.raises(Infeasible, match=reason):
        planner.plan(PlanRequest(parse(text), FLAT.start))


def test_the_least_time_that_it_quotes_is_true(planner):
    with pytest.raises(Infeasible) as raised:
        planner.plan(PlanRequest(parse("F[0:1] desk"), FLAT.start))
    quoted = float(re.search(r"at least ([\d.]+) s", raised.value.reason)[1])
    assert 0.85 * 7 <= quoted <= 7  # 3.5 m in a straight line, at 0.5 m/s


def test_a_door_narrower_than_the_body_is_shut():
    with pytest.raises(Infeasible, match="wide enough"):
        planned(world_of({"far": (9, 1, 0.5)}, [(5, 0, 5.2, 3), (5, 3.35, 5.2, 6)]), "F far")


@pytest.mark.parametrize("start", [(5, 3, 0), (-4, 1, 0), (1e9, 1e9, 0)])
def test_a_start_in_an_obstacle_or_off_the_map_is_infeasible(planner, start):
    with pytest.raises(Infeasible, match="no room to move"):
        planner.plan(PlanRequest(parse("F lab"), Pose(*start)))


def test_a_start_in_a_keep_out_zone_is_named():
    mask = grid_of((10, 6), [(0, 0, 2, 2)], enclosed=False)
    with pytest.raises(Infeasible, match="keep-out zone"):
        planned(world_of({"far": (9, 1, 0.5)}, keepout=mask), "F far")


@pytest.mark.parametrize(
    ("text", "start", "reason"),
    [
        ("X lab", FLAT.start, "next step"),
        ("F garage", FLAT.start, "I don't know garage; the places are: desk, dock"),
        (" <-> (".join(["F lab"] * 40) + ")" * 39, FLAT.start, "up to"),
        ("F lab", Pose(math.nan, 1), "finite"),
    ],
    ids=["next", "unknown", "huge", "nan"],
)
def test_what_it_cannot_plan_is_refused(planner, text, start, reason):
    with pytest.raises(Refused, match=reason):
        planner.plan(PlanRequest(parse(text), start))


@pytest.mark.parametrize("text", ["F lab", "F vault", "F[0:30] lab", "G F lab & G F desk"])
def test_running_out_of_time_is_never_infeasible(planner, text):
    with pytest.raises(TimedOut, match="0 s of looking"):
        planner.plan(PlanRequest(parse(text), FLAT.start, time_limit=0))


def test_it_can_be_cancelled_midway(planner):
    answers = iter([False, False, True])
    with pytest.raises(TimedOut, match="cancelled"):
        planner.plan(
            PlanRequest(parse("F lab & F desk & F dock"), FLAT.start), lambda: next(answers)
        )
