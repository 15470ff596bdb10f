"""Fig. 3's modes by both methods, other dynamics, and what planning needs from its process."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from planner.floor_plans import flat, planned

from rstl_planner_node.planner import Planner
from rstl_planner_node.rstl.dynamics import double_integrator, holonomic
from rstl_planner_node.synthesis import Synthesiser
from wayword_core.contracts import Method
from wayword_core.errors import TimedOut
from wayword_core.formula import parse
from wayword_core.trajectory import Checker, Trajectory
from wayword_core.world import bundled_world, load_world


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize(
    ("text", "modes"),
    [
        ("F green_room & F blue_room", {"left", "right"}),
        ("F(green_room & F blue_room)", {"left"}),
        ("G !landmark_1 & F yellow_room", {"left", "right"}),
    ],
)
def test_the_modes_of_figure_3(method, text, modes):
    world = load_world(bundled_world("fig3"))
    plan, found = planned(world, text, planner=Planner(world, method)), set()
    for trajectory in (plan.trajectory, *plan.alternatives):
        assert Checker(world).faults(trajectory, parse(text)) == []
        aside = trajectory.points[:, 0] - world.start.x
        found.add("left" if aside[abs(aside) > 0.9][0] < 0 else "right")
    assert found == modes
    assert plan.log_odds > 0


def test_the_papers_method_gives_up_rather_than_return_a_wrong_path():
    with pytest.raises(TimedOut, match="paper's method"):
        planned(flat(), "F vault", planner=Planner(flat(), Method.PAPER))


@pytest.mark.parametrize("model", [holonomic(1.0, 1.0, 4), double_integrator(1.0, 1.0, 0.5, 4)])
def test_search_seeds_other_dynamics(model):
    world, formula, start = (
        flat(),
        parse("F(G[0:3] desk & F lab) & G !rug"),
        np.array([1, 1, 0, 0.0]),
    )
    controls = Synthesiser(world).controls(formula, model, start, steps=30)
    trajectory = Trajectory(
        np.column_stack([model.times(30), model.states(start, controls)[:, :3]])
    )
    assert abs(controls).max() <= model.highest[0]
    assert Checker(world).satisfies(trajectory, formula)
    assert not any(Checker(world).collisions(trajectory))


_NEW_PROCESS = """
import sys
from numba.core import event
with event.install_recorder("numba:compile") as recorder:
    from rstl_planner_node.planner import Planner
    from wayword_core.contracts import PlanRequest
    from wayword_core.formula import parse
    from wayword_core.geometry import Pose
    from wayword_core.world import bundled_world, load_world
    planner = Planner(load_world(bundled_world("fig3")))
    for text in sys.argv[1:]:
        planner.plan(PlanRequest(parse(text), Pose(5, 5, 0)))
print(len(recorder.buffer), *sorted({"torch", "spot"} & set(sys.modules)))
"""


def test_a_second_process_compiles_nothing_and_imports_neither_torch_nor_spot():
    Planner(flat())
    texts = ["F(blue_room & F here)", "G F blue_room & G F green_room", "G !landmark_1"]
    texts += ["G[0:9] !blue_room & F G[0:2] blue_room", "true"]
    command = [sys.executable, "-c", _NEW_PROCESS, *texts]
    root = Path(__file__).parents[2]
    assert subprocess.check_output(command, cwd=root, text=True).split() == ["0"]
