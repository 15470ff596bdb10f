"""Maps and worlds."""

import array
from dataclasses import asdict, fields

import numpy as np
import shapely
from nav_msgs.msg import OccupancyGrid
from wayword import msg

from wayword_core.geometry import Pose
from wayword_core.world import Correction, Grid, Place, Robot, World
from wayword_core.world.grid import FREE, OCCUPIED, UNKNOWN
from wayword_ros.convert.motion import from_optional, from_pose, to_optional, to_pose

_FREE_UP_TO, _OCCUPIED_FROM = 19, 65  # per cent; the thresholds that map savers write


def from_grid(grid: Grid, frame: str) -> OccupancyGrid:
    message = OccupancyGrid(data=array.array("b", grid.cells.tobytes()))
    message.header.frame_id = frame
    message.info.height, message.info.width = grid.cells.shape
    message.info.resolution, message.info.origin = float(grid.resolution), from_pose(grid.origin)
    return message


def to_grid(message: OccupancyGrid, enclosed: bool = True) -> Grid:
    info = message.info
    percent = np.asarray(message.data, dtype=np.int8).reshape(info.height, info.width)
    cells = np.full(percent.shape, UNKNOWN, dtype=np.int8)
    cells[(percent >= 0) & (percent <= _FREE_UP_TO)] = FREE
    cells[percent >= _OCCUPIED_FROM] = OCCUPIED
    resolution = float(str(np.float32(info.resolution)))  # 0.05 again, not 0.0500000007
    return Grid(cells, resolution, to_pose(info.origin), enclosed)


def from_world(world: World, revision: int, frame: str) -> msg.World:
    return msg.World(
        revision=revision,
        map=from_grid(world.map, frame),
        keepout=[from_grid(world.keepout, frame)] if world.keepout else [],
        places=[_from_place(place) for place in world.places.values()],
        corrections=[msg.Correction(**each._asdict()) for each in world.corrections],
        start=from_optional(world.start)[0],
        **asdict(world.robot),
    )


def to_world(message: msg.World) -> World:
    """The world without its rules, which only the executor deals with."""
    return World(
        map=to_grid(message.map),
        places={place.proposition: place for place in map(_to_place, message.places)},
        start=Pose(message.start.x, message.start.y, message.start.yaw),
        robot=Robot(**{field.name: getattr(message, field.name) for field in fields(Robot)}),
        corrections=tuple(Correction(c.text, c.formula, c.intent) for c in message.corrections),
        keepout=to_grid(message.keepout[0], enclosed=False) if message.keepout else None,
    )


def _from_place(place: Place) -> msg.Place:
    x, y = shapely.get_coordinates(place.area).T.tolist()
    return msg.Place(
        name=place.name,
        aliases=list(place.aliases),
        x=x,
        y=y,
        pose=from_optional(place.pose),
        max_speed=place.max_speed or 0.0,
        sigma=place.sigma,
    )


def _to_place(message: msg.Place) -> Place:
    area = shapely.Polygon(np.column_stack([message.x, message.y]))
    pose, max_speed = to_optional(message.pose), message.max_speed or None
    return Place(message.name, area, tuple(message.aliases), pose, max_speed, message.sigma)
