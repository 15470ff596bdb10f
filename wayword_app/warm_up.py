"""Compiles every numba kernel into its cache, so that no command has to wait for that."""

from robot_sim.robot import SimulatedRobot
from rstl_planner_node import planner
from wayword_core.world import load_world


def warm_up() -> None:
    planner.warm_up()
    SimulatedRobot(load_world()).scan()
