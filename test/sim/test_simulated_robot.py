import math
from dataclasses import replace

import numpy as np
import pytest

from robot_sim import laser
from robot_sim.robot import STEP, Noise, SimulatedRobot
from wayword_core.geometry import STILL, Pose, Velocity
from wayword_core.world import bundled_world, load_world

FLOOR = replace(load_world(bundled_world("fig3")), start=Pose(5, 5, 0))  # 10 m square


def drive(robot, velocity, seconds):
    for _ in range(round(seconds / STEP)):
        robot.command(velocity)
        robot.step()
    return robot


def test_speed_and_acceleration_are_limited():
    assert drive(SimulatedRobot(FLOOR), Velocity(9, -9), 0.2).velocity == pytest.approx((0.2, -0.6))
    assert drive(SimulatedRobot(FLOOR), Velocity(9, -9), 2).velocity == pytest.approx((0.5, -1.5))
    assert drive(SimulatedRobot(FLOOR), Velocity(9, 0), 2).pose == pytest.approx((5.875, 5, 0))


def test_it_brakes_when_commands_stop_or_make_no_sense():
    robot = drive(SimulatedRobot(FLOOR), Velocity(0.5, 0), 1)
    for _ in range(21):
        robot.step()
    assert robot.velocity == STILL
    assert drive(SimulatedRobot(FLOOR), Velocity(math.nan, 1), 1).pose == FLOOR.start


def test_walls_and_obstacles_stop_it():
    robot = drive(SimulatedRobot(FLOOR), Velocity(0.5, 0), 15)
    assert robot.collisions > 0
    assert robot.pose.x == pytest.approx(9.8, abs=0.01)
    robot.obstacles["box"] = (7.0, 5.0, 0.5)
    assert drive(robot, Velocity(-0.5, 0), 15).pose.x == pytest.approx(7.7, abs=0.01)


def test_the_laser_measures_walls_and_obstacles():
    robot = SimulatedRobot(FLOOR)
    robot.obstacles["box"] = (5.0, 7.0, 0.5)
    ranges = robot.scan().ranges
    assert ranges[[180, 225, 270]] == pytest.approx([5.0, 5 * math.sqrt(2), 1.5])


def test_the_laser_honours_a_rotated_map():
    office = load_world()
    turn = Pose(3, -2, 0.7)
    upright = laser.measure(office.map, np.empty((0, 3)), Pose(2.01, 6.02, 0.003))
    turned_map = replace(office.map, origin=turn)
    turned = laser.measure(turned_map, np.empty((0, 3)), turn.compose(Pose(2.01, 6.02, 0.003)))
    assert turned == pytest.approx(upright)


def test_noise_is_seeded():
    def ending(seed):
        robot = SimulatedRobot(FLOOR, Noise(wheel_noise=0.1, position_noise=0.01, seed=seed))
        return drive(robot, Velocity(0.5, 0), 2).odometry()

    assert ending(1) == ending(1) != ending(2)
