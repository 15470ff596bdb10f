"""Poses, trajectories and plans."""

import math
from collections.abc import Sequence

import numpy as np
from geometry_msgs import msg as geometry
from nav_msgs.msg import Path
from std_msgs.msg import Header
from wayword import msg, srv

from wayword_core.contracts import Plan, PlanRequest
from wayword_core.errors import Refused
from wayword_core.geometry import Pose
from wayword_core.trajectory import Trajectory
from wayword_ros.convert.formulas import from_formula, to_formula


def from_pose(pose: Pose) -> geometry.Pose:
    return geometry.Pose(
        position=geometry.Point(x=float(pose.x), y=float(pose.y)),
        orientation=geometry.Quaternion(z=math.sin(pose.yaw / 2), w=math.cos(pose.yaw / 2)),
    )


def to_pose(pose: geometry.Pose) -> Pose:
    return Pose(pose.position.x, pose.position.y, _yaw(pose.orientation))


def transform_to_pose(transform: geometry.Transform) -> Pose:
    return Pose(transform.translation.x, transform.translation.y, _yaw(transform.rotation))


def _yaw(q: geometry.Quaternion) -> float:
    return math.atan2(2 * (q.w * q.z + q.x * q.y), q.w**2 + q.x**2 - q.y**2 - q.z**2)


def from_optional(pose: Pose | None) -> list[msg.PlanarPose]:
    """ROS spells an optional field as an array of at most one."""
    return [msg.PlanarPose(x=float(pose.x), y=float(pose.y), yaw=float(pose.yaw))] if pose else []


def to_optional(poses: Sequence[msg.PlanarPose]) -> Pose | None:
    return Pose(poses[0].x, poses[0].y, poses[0].yaw) if poses else None


def from_plan(plan: Plan | None) -> msg.Routes:
    if plan is None:
        return msg.Routes()
    return msg.Routes(
        chosen=_from_trajectory(plan.trajectory),
        alternatives=[_from_trajectory(other) for other in plan.alternatives],
        log_odds=float(plan.log_odds),
        note=plan.note,
    )


def to_plan(routes: msg.Routes) -> Plan | None:
    if not routes.chosen.t:
        return None
    alternatives = tuple(map(_to_trajectory, routes.alternatives))
    return Plan(_to_trajectory(routes.chosen), alternatives, routes.log_odds, routes.note)


def path_of(plan: Plan | None, header: Header) -> Path:
    rows = plan.trajectory.rows.tolist() if plan else []
    poses = [geometry.PoseStamped(header=header, pose=from_pose(Pose(*row[1:]))) for row in rows]
    return Path(header=header, poses=poses)


def from_plan_request(request: PlanRequest) -> srv.Plan.Request:
    return srv.Plan.Request(
        tree=from_formula(request.formula),
        start=from_optional(request.start),
        here=from_optional(request.here),
        obstacle_x=[x for x, _ in request.obstacles],
        obstacle_y=[y for _, y in request.obstacles],
        time_limit=request.time_limit,
    )


def to_plan_request(request: srv.Plan.Request, default_start: Pose) -> PlanRequest:
    """Raises Refused."""
    start, here = to_optional(request.start) or default_start, to_optional(request.here)
    numbers = [*start, *(here or ()), *request.obstacle_x, *request.obstacle_y, request.time_limit]
    if not all(map(math.isfinite, numbers)) or len(request.obstacle_x) != len(request.obstacle_y):
        raise Refused("every number must be finite, and each obstacle needs an x and a y")
    obstacles = tuple(zip(request.obstacle_x, request.obstacle_y, strict=True))
    return PlanRequest(to_formula(request.tree), start, here, request.time_limit, obstacles)


def _from_trajectory(trajectory: Trajectory) -> msg.Trajectory:
    t, x, y, yaw = trajectory.rows.T.tolist()
    loop_from = -1 if trajectory.loop_from is None else int(trajectory.loop_from)
    return msg.Trajectory(t=t, x=x, y=y, yaw=yaw, loop_from=loop_from)


def _to_trajectory(message: msg.Trajectory) -> Trajectory:
    rows = np.column_stack([message.t, message.x, message.y, message.yaw])
    return Trajectory(rows, message.loop_from if message.loop_from >= 0 else None)
