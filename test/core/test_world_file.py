import pytest

from wayword_core.errors import InputError
from wayword_core.geometry import Pose
from wayword_core.world import bundled_world, load_world, proposition_of

FLOOR = "bounds: [0, 0, 10, 10]\nstart: [5, 5, 0]\n"


@pytest.fixture
def load(tmp_path):
    def written(text, encoding="utf-8"):
        path = tmp_path / "my wörld.yaml"
        path.write_bytes(text.encode(encoding))
        return load_world(path)

    return written


@pytest.mark.parametrize(
    ("name", "proposition"),
    [
        ("Dr. Li's Café", "dr_lis_cafe"),
        ("Dr. Li\u2019s Cafe\u0301", "dr_lis_cafe"),
        ("3rd floor", "3rd_floor"),
        (" Lab (2) ", "lab_2"),
        ("R&D", "r_d"),
        ("厨房", "厨房"),
        ("रसोई घर", "रसोई_घर"),
    ],
)
def test_propositions(name, proposition):
    assert proposition_of(name) == proposition


def test_every_key(load):
    world = load(
        FLOOR
        + """
robot: {radius: 3e-1, max_speed: 1}
places:
  living room: {box: [3, 3, 1, 1], aliases: [lounge], max_speed: 0.3, sigma: 0.1}
  charger: {circle: [8, 8, 0.4], pose: [8, 8, 3.14], aliases: dock}
  kitchen: {polygon: [[5, 1], [8, 1], [8, 3], [5, 1]]}
rules: [never enter the kitchen]
"""
    )
    room, charger = world.places["living_room"], world.places["charger"]
    assert (world.robot.radius, world.robot.max_speed, world.robot.max_turn_rate) == (0.3, 1, 1.5)
    assert (room.area.bounds, room.aliases, room.max_speed) == ((1, 1, 3, 3), ("lounge",), 0.3)
    assert (charger.pose, charger.aliases) == (Pose(8, 8, 3.14), ("dock",))
    assert world.places["kitchen"].area.area == 3
    assert world.rules == ("never enter the kitchen",)
    assert world.labels_at(1, 1, world.places) == {"living_room"}


def test_names_that_yaml_takes_for_other_types_stay_names(load):
    names = ["101", "no", "on", "null", "1.50", "2020-01-01"]
    places = "".join(f"  {name}: {{box: [1, 1, 2, 2]}}\n" for name in names)
    assert list(load(f"{FLOOR}places:\n{places}").names.values()) == names


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_windows_saves_it(load, encoding):
    text = f"{FLOOR}places:\n  Café: {{box: [1, 1, 2, 2]}}\nrules:\n".replace("\n", "\r\n")
    assert load(text, encoding).names == {"cafe": "Café"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("places:\n  a: {box: [1,1,2,2]}\n  a: {box: [3,3,4,4]}", "line 5: 'a' appears twice"),
        ("places: {Lab: {box: [1,1,2,2]}, lab: {box: [3,3,4,4]}}", "names both 'Lab' and 'lab'"),
        ("places: {a: {box: [1,1,2,2]}, b: {box: [3,3,4,4], aliases: [A]}}", "names both"),
        ("places: {here: {box: [1,1,2,2]}}", "kept for where the robot stands"),
        ("places: {a: {bx: [1,1,2,2]}}", "places: a: bx: unknown key"),
        ("places: {a: {}}", "places: a: give exactly one of"),
        ("places: {a: {polygon: [[1,1],[3,3],[3,1],[1,3]]}}", "places: a: the polygon crosses"),
        ("places: {a: {box: [1,1,1,2]}}", "no area"),
        ("places: {a: {box: [1,1,2,.nan]}}", "places: a: box: item 4"),
        ("places: {a: {box: [1,1,2,2], pose: [5,5,0]}}", "pose lies outside"),
        ("robot: {max_speed: 1,5}", "decimal comma"),
        ("robot: {radius: 6}", "start: a robot of radius 6 m"),
        ("map: map.yaml", "not both"),
        ("rules: !!python/object/apply:os.getcwd []", "could not determine a constructor"),
        ("places: [", "line 3"),
        ("places:\u00a0{}\nrules: []", "non-breaking spaces"),
    ],
)
def test_a_fault_gets_the_file_the_key_and_the_cause(load, text, message):
    with pytest.raises(InputError, match="my wörld") as caught:
        load(FLOOR + text)
    assert message in str(caught.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.yaml: No such file"):
        load_world(tmp_path / "absent.yaml")


@pytest.mark.parametrize("name", ["office", "fig3"])
def test_bundled_worlds_have_room_at_the_start(name):
    world = load_world(bundled_world(name))
    assert world.map.clearance(*world.start[:2]) > 2 * world.robot.radius
