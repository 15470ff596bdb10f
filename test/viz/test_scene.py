from dataclasses import replace

import numpy as np
import pytest
import shapely
import yaml
from PIL import Image

from viz_node.picture import save_picture
from viz_node.roles import roles_of
from viz_node.rviz import fit_camera
from viz_node.scene import ROLE_COLOURS, describe
from viz_node.shapes import Label
from viz_node.view import View
from wayword_app import Wayword
from wayword_core.errors import InputError
from wayword_core.formula import parse, progress
from wayword_core.state import State
from wayword_core.world import Place, bundled_world, load_world


@pytest.mark.parametrize(
    ("formula", "visits", "expected"),
    [
        ("F(a & F(b & F c)) & G !d", "a", "a:done b:next c:later d:forbidden"),
        ("F a & F b", "", "a:next b:next"),
        ("(!b U a) & F b", "", "a:next b:forbidden"),
        ("(!b U a) & F b", "a", "a:done b:next"),
        ("F(a & (!c U b))", "a", "a:done b:next c:forbidden"),
        ("F(a | b)", "a", "a:done"),
        ("F(G[0:5] a & F b)", "", "a:next b:later"),
    ],
)
def test_roles(formula, visits, expected):
    remaining = parse(formula)
    for visit in visits:
        remaining = progress(remaining, frozenset(visit))
    roles = roles_of(State(formula=parse(formula), remaining=remaining), frozenset(visits))
    assert " ".join(f"{name}:{role.value}" for name, role in sorted(roles.items())) == expected


def test_standing_rules_colour_places_too():
    assert roles_of(State(rules_formula=parse("G !a")), frozenset())["a"].value == "forbidden"


def test_the_scene_has_the_read_back_and_the_tree():
    view = View(load_world())
    formula = parse("F lab & G !kitchen")
    view.show_state(State(readback="go to the lab", formula=formula, remaining=formula))
    labels = [shape for shape in describe(view) if isinstance(shape, Label)]
    assert [s.text for s in labels if s.group == "syntax tree"] == [
        "&",
        "F",
        "lab",
        "G",
        "!",
        "kitchen",
    ]
    assert "Go to the lab" in [s.text for s in labels if s.group == "read-back"]


def test_a_picture_shows_each_role_in_its_colour(tmp_path):
    robot = Wayword(bundled_world("fig3"))
    robot.plan(
        "F(green_room & F blue_room) & G !landmark_1", formula=True, picture=tmp_path / "a.png"
    )
    pixels = np.asarray(Image.open(tmp_path / "a.png")) / 255
    for role, colour in ROLE_COLOURS.items():
        tint = 1 - 0.33 * (1 - np.array(colour[:3]))
        covered = (abs(pixels - tint) < 0.01).all(axis=2).mean()
        assert (covered > 0.005) == (role.value in ("next", "later", "forbidden")), role


def test_a_gif_shows_the_drive(tmp_path):
    Wayword().run("F kitchen", formula=True, picture=tmp_path / "a.gif")
    assert Image.open(tmp_path / "a.gif").n_frames > 10


def test_a_name_with_markup_stays_text(tmp_path):
    odd = Place("$\\frac{ [b]\x1b$", shapely.box(1, 1, 3, 3))
    world = replace(load_world(), places={odd.proposition: odd})
    save_picture(world, [describe(View(world))], tmp_path / "a.png")
    assert Image.open(tmp_path / "a.png").width > 1000


@pytest.mark.parametrize("name", ["a.txt", "absent/a.png"])
def test_a_bad_picture_path_is_an_input_error(tmp_path, name):
    with pytest.raises(InputError, match=name):
        Wayword().plan("F lab", formula=True, picture=tmp_path / name)


def test_the_rviz_config_is_fitted_to_the_bundled_world(request):
    config = yaml.safe_load((request.config.rootpath / "config" / "wayword.rviz").read_text())
    shipped = dict(config["Visualization Manager"]["Views"]["Current"])
    fit_camera(config, load_world())
    assert config["Visualization Manager"]["Views"]["Current"] == pytest.approx(shipped, abs=0.5)
