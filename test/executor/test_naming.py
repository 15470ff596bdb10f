import pytest

from executor_node.question import Question
from executor_node.request import Request
from executor_node.settings import Settings
from wayword_app.local_services import LocalServices
from wayword_app.simulation import Simulation
from wayword_core.contracts import Method
from wayword_core.geometry import Pose
from wayword_core.world import DEFAULT_WORLD, load_world
from wayword_core.world.taught import TaughtStore


@pytest.fixture
def sim(scenario):
    return scenario(taught=TaughtStore(DEFAULT_WORLD))


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("call this place the print room", "print room"),
        ("Robot, call this Dr. Li's Café, please.", "Dr. Li's Café"),
        ("remember this spot as 'bus stop'", "bus stop"),
        ("call this room 5", "room 5"),
    ],
)
def test_a_place_is_named_where_and_how_the_robot_stands(sim, words, name):
    assert sim.tell(words).status.value == "ok"
    for world in (sim.executor.world, load_world()):
        assert (world.place_called(name).name, world.place_called(name).pose) == (
            name,
            sim.world.start,
        )


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("the reception", "already names the lobby"),
        ("base and go to the lab", "more than a name"),
        ("stop", "can't be called"),
        ("as off limits", "more than a name"),
        ("dock and patrol the lab", "more than a name"),
    ],
)
def test_names_that_will_not_do(sim, name, cause):
    assert cause in sim.tell(f"call this place {name}").reason
    assert load_world().places.keys() == sim.world.places.keys()


def test_clicked_corners_and_then_a_name_make_a_polygon(sim):
    for corner in [(5, 5.2), (7, 5.2), (7, 6.8), (5, 6.8)]:
        sim.executor.naming.add_corner(*corner)
    assert len(sim.executor.state.corners) == 4
    sim.tell("call this area the wet floor")
    assert load_world().places["wet_floor"].area.bounds == (5, 5.2, 7, 6.8)
    assert sim.executor.state.corners == ()


@pytest.mark.parametrize("corners", [[(5, 5), (7, 5)], [(5, 5), (7, 7), (7, 5), (5, 7)]])
def test_corners_that_make_no_polygon_name_nothing(sim, corners):
    for corner in corners:
        sim.executor.naming.add_corner(*corner)
    assert "three corners" in sim.tell("call this area the wet floor").reason


def test_forgetting(sim):
    sim.tell("call this place base")
    sim.finish(sim.order("F kitchen"))
    sim.order("G !base")
    assert "standing rule" in sim.tell("forget the base").reason
    assert "world file" in sim.tell("forget the kitchen").reason
    sim.tell("clear all rules")
    assert sim.tell("forget the base").status.value == "ok"
    assert "base" not in load_world().places


def test_a_place_forgotten_elsewhere_does_not_take_its_rule_with_it(sim):
    sim.tell("call this place base")
    sim.finish(sim.order("F kitchen"))
    sim.order("G !base")
    mission = sim.order("F workshop")
    TaughtStore(DEFAULT_WORLD).remove_place("base")
    sim.executor.naming.refresh()
    assert sim.finish(mission) == "failed"
    assert "no longer has" in sim.order("F lobby").reason


def test_a_place_forgotten_while_its_command_waits(scenario):
    sim = scenario(taught=TaughtStore(DEFAULT_WORLD), confirm=True)
    sim.tell("call this place base")
    request = sim.order("G !base")
    assert "working on" in sim.tell("forget the base").reason
    TaughtStore(DEFAULT_WORLD).remove_place("base")
    sim.executor.naming.refresh()
    sim.tell("yes")
    assert "no place called 'base'" in request.reason


def test_a_goal_pose_is_driven_to_under_the_rules(sim):
    sim.order("G !hallway")
    request = Request.for_pose(Pose(18.0, 5.5, 1.0))
    sim.executor.submit(request)
    assert sim.finish(request) == "ok"
    assert sim.robot.pose == pytest.approx(request.target, abs=0.05)
    assert sim.drove("G !hallway")
    for target, cause in [(Pose(10, 6), "standing rule"), (Pose(-5, 3), "no route")]:
        sim.executor.submit(request := Request.for_pose(target))
        assert sim.finish(request) == "infeasible"
        assert cause in request.reason


def test_help_and_the_list_of_places(sim):
    sim.tell("help")
    sim.tell("Where can you go?")
    assert "stop" in sim.replies[0]
    assert all(name in sim.replies[1] for name in sim.world.names.values())


def test_a_one_word_answer_completes_an_ambiguous_command(tmp_path):
    (tmp_path / "w.yaml").write_text(
        "bounds: [0, 0, 9, 9]\nstart: [1, 1, 0]\nplaces:\n  north lab: {box: [1, 7, 3, 9]}\n"
        "  south lab: {box: [4, 0, 6, 2]}\n  office: {box: [7, 7, 9, 9]}"
    )
    world = load_world(tmp_path / "w.yaml")
    sim = Simulation(world, LocalServices(world, None, Method.DEFAULT), Settings())
    sim.tell("go to the lab, then the office")
    assert sim.replies[-1].endswith("do you mean the north lab or the south lab?")
    assert str(sim.tell("north").translation.formula) == "F(north_lab & F office)"


@pytest.mark.parametrize(
    ("answer", "names"),
    [
        ("lab two", ["Lab 2"]),
        ("one", ["Lab 1"]),
        ("the annex one", ["Lab 2 annex"]),
        ("go to lab 1", []),
    ],
)
def test_short_answers(answer, names):
    names_asked = dict.fromkeys(["Lab 1", "Lab 2", "Lab 2 annex"], "")
    assert Question(names_asked, 0.0).fitting(answer) == names
