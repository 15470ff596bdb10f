import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from wayword_app import Wayword
from wayword_app.cli.main import app
from wayword_core.errors import InputError
from wayword_core.world import DEFAULT_WORLD, bundled_world, load_world
from wayword_core.world.schema import PlaceSection
from wayword_core.world.taught import TaughtStore


@pytest.fixture
def wayword(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments):
        result = CliRunner().invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
        return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]

    return invoke


def test_a_new_world_loads_and_is_never_overwritten(wayword):
    assert wayword("world", "new", bundled_world("office_map"))[0] == 0
    world = load_world("world.yaml")
    assert world.map.clearance(*world.start[:2]) > 1
    assert Image.open("world.png").width > 1000
    with pytest.raises(InputError, match="File exists"):
        wayword("world", "new", bundled_world("office_map"))


def test_check_passes_the_bundled_world_and_finds_each_kind_of_problem(wayword, tmp_path):
    assert wayword("world", "check", DEFAULT_WORLD) == (
        0,
        [{"problems": [], "picture": "world-check.png"}],
    )
    (tmp_path / "w.yaml").write_text(
        f"map: {bundled_world('office_map')}\nstart: [2, 6, 0]\nplaces:\n"
        "  garden: {box: [30, 30, 31, 31]}\n  table: {box: [13.2, 8.8, 14.4, 9.5]}\n"
        "  Lab 2: {box: [1, 5, 2, 6]}\n  lab two: {box: [2, 5, 3, 6]}\n"
    )
    code, (found,) = wayword("world", "check", "--world", "w.yaml")
    assert code == 1
    expected = [
        "garden: it is off the map",
        "table: it is unreachable",
        "is ambiguous",
        "is ambiguous",
    ]
    assert all(words in problem for words, problem in zip(expected, found["problems"], strict=True))


def test_export_holds_the_files_places_and_the_taught_ones(wayword, tmp_path):
    TaughtStore(DEFAULT_WORLD).add_place(
        "No. 1: 厨房", PlaceSection(circle=(2, 6, 0.5), pose=(2, 6, 1))
    )
    (tmp_path / "elsewhere").mkdir()
    assert wayword("world", "export", "--out", "elsewhere/all.yaml")[1][0]["taught"] == 1
    live, exported = load_world(), load_world("elsewhere/all.yaml")
    assert not any(place.taught for place in exported.places.values())
    for field in ("name", "area", "aliases", "pose", "max_speed"):
        assert [getattr(p, field) for p in exported.places.values()] == [
            getattr(p, field) for p in live.places.values()
        ]


@pytest.mark.parametrize("means", ["visit the lab, then the office", "F(lab & F office)"])
def test_a_correction_is_taught_listed_and_undone(wayword, means):
    assert wayword("teach", "do the rounds", "--means", means)[0] == 0
    assert Wayword().translate("Please do the rounds!").formula == "F(lab & F office)"
    assert not Wayword(bundled_world("fig3")).translate("do the rounds").ok
    assert [taught["text"] for taught in wayword("teach", "--list")[1]] == ["do the rounds"]
    assert wayword("teach", "--undo")[0] == 0
    assert not Wayword().translate("do the rounds").ok
    assert wayword("teach", "do the rounds", "--undo")[0] == 1


def test_a_taught_wording_carries_over_to_other_places():
    robot = Wayword()
    assert robot.teach("quarantine the lab", "never enter the lab").ok
    report = robot.translate("quarantine the office")
    assert (report.formula, report.intent) == ("G !office", "rule")


@pytest.mark.parametrize(
    ("text", "means"), [("stop", "go to the lab"), ("lunch", "go to the garage"), ("", "F lab")]
)
def test_what_cannot_be_taught_is_not_stored(text, means):
    assert Wayword().teach(text, means).status == "refused"
    assert load_world().corrections == ()
