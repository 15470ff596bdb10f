"""Compiles every numba kernel into its cache, so that no command has to wait for that."""

from robot_sim.robot import SimulatedRobot
from rstl_planner_node.planner import warm_up as warm_up_planner
from wayword_core.world import load_world


def warm_up() -> None:
    warm_up_planner()
    SimulatedRobot(load_world()).scan()
