import json
import subprocess
import sys

import numpy as np
import pytest
import spot

from wayword_app import Wayword
from wayword_core.formula import parse
from wayword_core.trajectory import Checker, Trajectory
from wayword_core.world import bundled_world

KEYS = {
    "text",
    "formula",
    "readback",
    "confidence",
    "status",
    "reason",
    "trajectory",
    "loop_from",
    "log_odds",
    "ms",
}
WAYWORD = [sys.executable, "-m", "wayword_app"]


def wayword(*arguments, stdin=b""):
    done = subprocess.run([*WAYWORD, *map(str, arguments)], input=stdin, capture_output=True)
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_the_house_commands_are_driven_right(shared, house_commands, tmp_path):
    house = shared / "worlds" / "house.yaml"
    lines = "\n".join([*house_commands, "Go to the garage"]).encode()
    code, output, _ = wayword("run", "-", "--world", house, "--json", stdin=lines)
    *driven, refused = map(json.loads, output.splitlines())
    assert code == 0
    checker = Checker(Wayword(house).world)
    for report, formula in zip(driven, house_commands.values(), strict=True):
        assert report.keys() >= KEYS
        assert report["status"] == "ok"
        assert spot.are_equivalent(report["formula"], formula)
        assert checker.faults(Trajectory(np.array(report["trajectory"])), parse(formula)) == []
    assert (refused["status"], refused["trajectory"]) == ("refused", None)
    assert "garage" in refused["reason"]
    assert any(name in refused["reason"] for name in ("charger", "gym", "lounge", "rug"))
    assert not (tmp_path / "state").exists()


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("Go to the green room and the blue room", "F green_room & F blue_room"),
        ("Go to the blue room via the green room", "F(green_room & F blue_room)"),
        ("Avoid landmark 1 (red) and go to the yellow room", "G !landmark_1 & F yellow_room"),
    ],
)
def test_the_papers_commands_give_its_formulas(text, formula):
    assert spot.are_equivalent(Wayword(bundled_world("fig3")).plan(text).formula, formula)


@pytest.mark.parametrize(
    ("arguments", "code", "shown"),
    [
        (["translate", "go to the lab"], 0, "F lab"),
        (["translate", "stop"], 1, "control phrase"),
        (["plan", "--formula", "F lab & G !lab"], 1, "infeasible"),
        (["plan", "--formula", "X lab"], 1, "refused"),
        (["plan", "--formula", 'F "\x1b[2J"'], 1, "\\x1b"),
        (["plan", "go to the lab", "--world", "absent.yaml"], 2, "absent.yaml"),
        (["translate", "go to the lab", "--model", "absent"], 2, "absent"),
        (["plan", "--no-such-option"], 2, "No such option"),
    ],
)
def test_exit_statuses(arguments, code, shown):
    result = wayword(*arguments)
    assert result[0] == code
    assert shown in result[1 if code < 2 else 2]


def test_each_line_of_a_batch_is_answered_at_once():
    command = [*WAYWORD, "translate", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line, status in [
            (b"\xef\xbb\xbfgo to the lab\r\n", "ok"),
            (b"\n", "refused"),
            (b"\xff\n", "refused"),
        ]:
            process.stdin.write(line)
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["status"] == status
    assert process.returncode == 0


def test_the_world_files_rules_bind_plans_or_make_the_file_bad(tmp_path):
    world = tmp_path / "world.yaml"
    world.write_text(bundled_world("fig3").read_text() + "rules: [never enter the blue room]\n")
    assert "standing rule" in Wayword(world).plan("go to the blue room").reason
    world.write_text(bundled_world("fig3").read_text() + "rules: [never enter the attic]\n")
    code, _, message = wayword("plan", "go to the blue room", "--world", world)
    assert code == 2
    assert "world.yaml: rules: 'never enter the attic'" in message


def test_run_drives_one_lap_of_a_patrol():
    report = Wayword().run("G F kitchen & G F mail_room", formula=True)
    rows = np.array(report.trajectory)
    lap = Trajectory(rows[report.loop_from :])
    assert report.ok
    assert lap.pose(0).distance_to(lap.pose(-1)) < 0.2
    assert Checker(Wayword().world).satisfies(lap, parse("F kitchen & F mail_room"))


def test_a_rule_alone_is_planned_as_standing_still():
    report = Wayword().plan("never enter the lab")
    assert (report.status, report.intent) == ("ok", "rule")
    assert {tuple(row[1:3]) for row in report.trajectory} == {(2.0, 6.0)}
