"""The table of who may import whom, in docs/architecture.md."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = {marker.parent.name for marker in ROOT.glob("*/__init__.py")} - {"benchmarks", "test"}
SOURCES = sorted(p.relative_to(ROOT) for name in FOLDERS for p in (ROOT / name).rglob("*.py"))
ROS = {"rclpy", "wayword", "launch", "launch_ros", "tf2_ros", "ament_index_python"}
ROS_COMMANDS = {
    "wayword_app/stack.py",
    "wayword_app/demo.py",
    "wayword_app/console_link.py",
    "wayword_app/cli/online.py",
}


def imports_of(source):
    """Every dotted name imported anywhere in the file, also inside functions."""
    for node in ast.walk(ast.parse((ROOT / source).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "a relative import would slip past these rules"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def breaks_a_rule(source, name):
    folder, top = source.parts[0], name.split(".")[0]
    speaks_ros = source.name == "node.py" or folder == "wayword_ros" or str(source) in ROS_COMMANDS
    if top in ROS or top.endswith(("_msgs", "_interfaces")) or top == "wayword_ros":
        return not speaks_ros
    if top in ("torch", "numba", "spot"):
        return folder in ("wayword_core", "executor_node", "wayword_ros")
    if name.startswith("nl_translator_node.training"):
        return folder != "wayword_app" and source.parts[:2] != ("nl_translator_node", "training")
    if source.parts[:2] == ("gridworld_sim", "agents") and top in (
        "nl_translator_node",
        "rstl_planner_node",
    ):
        return False
    return top in FOLDERS - {folder, "wayword_core"} and folder != "wayword_app"


def test_every_import_keeps_the_rules():
    assert len(SOURCES) > 50
    assert [(s, name) for s in SOURCES for name in imports_of(s) if breaks_a_rule(s, name)] == []


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("wayword_core/world/grid.py", "viz_node.scene"),
        ("wayword_core/world/grid.py", "rclpy"),
        ("executor_node/mission.py", "wayword_ros.qos"),
        ("executor_node/node.py", "numba"),
        ("nl_translator_node/translator.py", "nl_translator_node.training.corpus"),
        ("wayword_ros/nodes.py", "wayword_app.api"),
    ],
)
def test_the_rules_catch_a_breach(source, name):
    assert breaks_a_rule(Path(source), name)


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import executor_node.node", ["torch", "numba", "spot"]),
        ("import wayword_app.cli.main", ["numpy", "pydantic", "rclpy"]),
        ("import wayword_ros.nodes", ["numpy", "pydantic", "rclpy"]),
        (
            "import wayword_app as a; assert a.Wayword().run('go to the lab').ok",
            ["torch", "spot", "rclpy"],
        ),
    ],
)
def test_what_is_never_loaded(code, unwanted):
    report = f"import sys; print([name for name in {unwanted} if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", f"{code}; {report}"], text=True) == "[]\n"
