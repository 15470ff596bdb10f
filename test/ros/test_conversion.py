import math
import random

import numpy as np
import pytest
import yaml
from geometry_msgs.msg import Quaternion, Transform, Vector3
from rclpy.serialization import deserialize_message, serialize_message
from sensor_msgs.msg import LaserScan
from visualization_msgs.msg import Marker
from wayword import msg

from executor_node.settings import Settings
from robot_sim.robot import Noise
from viz_node.node import to_marker
from viz_node.scene import describe
from viz_node.shapes import Label
from viz_node.view import View
from wayword_core.errors import FormulaError
from wayword_core.formula import parse
from wayword_core.world import load_world
from wayword_ros.base.fitting import Fitting
from wayword_ros.base.scan_source import to_scan
from wayword_ros.convert import formulas, worlds

from random_formulas import random_formula


def over_the_wire(message):
    return deserialize_message(serialize_message(message), type(message))


def test_syntax_trees_arrive_whole():
    rng = random.Random(0)
    for formula in [parse("F[2:] a"), *(random_formula(rng, 4, timed=True) for _ in range(200))]:
        assert formulas.to_formula(over_the_wire(formulas.from_formula(formula))) == formula


def test_a_mangled_tree_is_an_error_or_still_a_whole_tree():
    rng, errors = random.Random(1), 0
    for _ in range(2000):
        tree = formulas.from_formula(random_formula(rng, timed=True))
        field, value = rng.choice(
            [
                ("children", [rng.randrange(len(tree.nodes) + 1) for _ in range(rng.randrange(3))]),
                ("kind", rng.randrange(17)),
                ("window", rng.choices([math.nan, -1.0, 0.0, 5.0], k=rng.randrange(3))),
            ]
        )
        setattr(rng.choice(tree.nodes), field, value)
        try:
            assert len(list(formulas.to_formula(tree).walk())) == len(tree.nodes)
        except FormulaError:
            errors += 1
    assert errors > 1000


def test_a_cycle_is_an_error():
    loop = msg.SyntaxNode(kind=msg.SyntaxNode.NOT, children=[0])
    with pytest.raises(FormulaError, match="child"):
        formulas.to_formula(msg.SyntaxTree(nodes=[loop]))


def test_a_world_arrives_whole():
    sent = load_world()
    heard = worlds.to_world(over_the_wire(worlds.from_world(sent, 1, "map")))
    assert (heard.robot, heard.start, heard.map.resolution) == (sent.robot, sent.start, 0.05)
    assert np.array_equal(heard.map.cells, sent.map.cells)
    for name, place in sent.places.items():
        for field in ("name", "area", "aliases", "pose", "max_speed", "sigma"):
            assert getattr(heard.places[name], field) == getattr(place, field)


def test_scans_follow_rep_117_and_an_upside_down_mount():
    ranges = [0.0, math.nan, -math.inf, math.inf, 1.0]
    message = LaserScan(angle_increment=0.125, range_min=0.125, range_max=4.0, ranges=ranges)
    mount = Transform(translation=Vector3(x=0.1), rotation=Quaternion(x=1.0, w=0.0))
    scan = to_scan(message, mount)
    np.testing.assert_equal(scan.ranges, [math.nan, math.nan, 0.125, math.inf, 1.0])
    assert (scan.angles[-1], scan.mount) == (-0.5, (0.1, 0.0))


def test_markers_keep_to_what_rviz_can_draw():
    view = View(load_world())
    view.show_pose(view.world.start)
    for marker in map(to_marker, describe(view)):
        assert marker.ns
        assert marker.color.a > 0
        assert marker.scale.x > 0
        corners = np.array([(point.x, point.y) for point in marker.points])
        assert np.isfinite(corners).all()
        if marker.type == Marker.TRIANGLE_LIST:
            edges = np.diff(corners.reshape(-1, 3, 2), axis=1)
            assert (np.linalg.det(edges) > 0).all(), "triangles must wind anticlockwise"
    assert to_marker(Label("names", "Café 厨", 0, 0, 1)).text == "Cafe ?"


def test_the_parameter_file_holds_every_default(request):
    listed = yaml.safe_load((request.config.rootpath / "config" / "wayword.yaml").read_text())
    executor = Fitting().model_dump(exclude={"world", "simulated"}) | Settings().model_dump()
    assert listed["/**/executor"]["ros__parameters"] == executor
    assert listed["/**/robot_sim"]["ros__parameters"] == Noise().model_dump()
