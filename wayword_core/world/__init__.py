"""The world: a map, the places named on it, and the robot that drives there."""

from wayword_core.world.grid import Grid
from wayword_core.world.map_file import load_map
from wayword_core.world.model import Correction, Place, Robot, World, proposition_of
from wayword_core.world.world_file import DEFAULT_WORLD, MapMissing, bundled_world, load_world

__all__ = [
    "DEFAULT_WORLD",
    "Correction",
    "Grid",
    "MapMissing",
    "Place",
    "Robot",
    "World",
    "bundled_world",
    "load_map",
    "load_world",
    "proposition_of",
]
