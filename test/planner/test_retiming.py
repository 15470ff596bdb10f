"""Retiming on the awkward paths that a search seldom makes."""

import numpy as np
import pytest
from planner.floor_plans import world_of

from rstl_planner_node.floor.model import Floor
from rstl_planner_node.refinement import Path
from rstl_planner_node.retiming import drives, with_headroom
from wayword_core.formula import TRUE
from wayword_core.trajectory import Checker, Trajectory


@pytest.mark.parametrize("hurried", [False, True])
def test_a_step_of_any_length_gets_valid_times(hurried):
    world = world_of({})
    floor, checker, robot = Floor(world), Checker(world), with_headroom(world.robot, hurried)
    for length in [*np.arange(0, 0.04, 1e-4), *np.arange(0.04, 1, 0.01)]:
        (rows,), _ = drives(floor, Path(np.array([(1, 1), (1, 1 + length)])), 0.0, robot)
        assert checker.faults(Trajectory(rows), TRUE) == [], length
        assert rows[-1, 2] == pytest.approx(1 + length, abs=2e-4)
