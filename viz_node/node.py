"""The viz node: draws what the executor publishes as RViz markers."""

import unicodedata
from collections.abc import Callable

import shapely
from geometry_msgs.msg import Point, PoseStamped
from rclpy.node import Node
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray
from wayword import msg

from viz_node.scene import backdrop, foreground
from viz_node.shapes import Area, Line, Shape
from viz_node.view import View
from wayword_core.geometry import Floats
from wayword_ros import qos
from wayword_ros.convert import motion, reports, worlds
from wayword_ros.startup import WaywordNode, spin

_REDRAW_PERIOD = 0.1  # seconds
_TEXT_SCALE = 1.15  # RViz's letters are smaller than their nominal height
_LAYERS = ("places", "legend", "syntax tree", "candidates", "route", "trail", "robot", "heading")


class ViewFeed:
    """Keeps a View up to date from the executor's topics. `view` is None until the world comes."""

    def __init__(self, node: Node, changed: Callable[[], None] = lambda: None) -> None:
        self.view: View | None = None
        self.frame = "map"
        self._changed = changed
        self._latest: dict[type, object] = {}
        for kind, topic in (
            (msg.World, "world"),
            (msg.Status, "status"),
            (msg.Routes, "candidates"),
            (PoseStamped, "robot_pose"),
        ):
            node.create_subscription(kind, topic, self._take, qos.LATCHED)

    def _take(self, message: object) -> None:
        if isinstance(message, msg.World):
            self.view, self.frame = View(worlds.to_world(message)), message.map.header.frame_id
            for earlier in self._latest.values():
                self._apply(self.view, earlier)
        else:
            self._latest[type(message)] = message
            if self.view:
                self._apply(self.view, message)
        self._changed()

    @staticmethod
    def _apply(view: View, message: object) -> None:
        if isinstance(message, msg.Status):
            view.show_state(reports.to_state(message))
        elif isinstance(message, msg.Routes):
            view.plan = motion.to_plan(message)
        elif isinstance(message, PoseStamped):
            view.show_pose(motion.to_pose(message.pose))


class VizNode(WaywordNode):
    def __init__(self) -> None:
        super().__init__("viz")
        self._is_stale = False
        self._backdrop: list[Marker] = []
        self._backdrop_shows: tuple[object, ...] = ()
        self._markers = self.create_publisher(MarkerArray, "markers", qos.LATCHED)
        self._feed = ViewFeed(self, self._mark_stale)
        self.create_timer(_REDRAW_PERIOD, self._redraw)

    def _mark_stale(self) -> None:
        self._is_stale = True

    def _redraw(self) -> None:
        view = self._feed.view
        if view is None or not self._is_stale:
            return
        self._is_stale = False
        shows = (view.world, view.state, view.plan, view.visited)
        if shows != self._backdrop_shows:
            self._backdrop_shows, self._backdrop = shows, [*map(to_marker, backdrop(view))]
        markers = [*self._backdrop, *map(to_marker, foreground(view))]
        for number, marker in enumerate(markers):
            marker.header.frame_id, marker.id = self._feed.frame, number
        # Latched, so each array must be the whole scene.
        clear = Marker(header=markers[0].header, action=Marker.DELETEALL)
        self._markers.publish(MarkerArray(markers=[clear, *markers]))


def to_marker(shape: Shape) -> Marker:
    """Each group lies at its own height, so that RViz stacks them as a picture would."""
    red, green, blue, alpha = shape.colour
    marker = Marker(ns=shape.group, color=ColorRGBA(r=red, g=green, b=blue, a=alpha))
    height = 0.02 * (1 + (_LAYERS.index(shape.group) if shape.group in _LAYERS else len(_LAYERS)))
    marker.pose.position.z = height
    if isinstance(shape, Area):
        triangles = shapely.orient_polygons(shapely.constrained_delaunay_triangles(shape.polygon))
        corners = shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3]
        marker.type, marker.points = Marker.TRIANGLE_LIST, _points(corners.reshape(-1, 2))
        marker.scale.x = marker.scale.y = marker.scale.z = 1.0
    elif isinstance(shape, Line):
        line = shapely.linestrings([*shape.points, shape.points[-1]])
        points = shapely.get_coordinates(
            shapely.simplify(line, shape.width / 10, preserve_topology=False)
        )
        marker.type, marker.points, marker.scale.x = Marker.LINE_STRIP, _points(points), shape.width
    else:
        marker.type, marker.text = Marker.TEXT_VIEW_FACING, _ascii(shape.text)
        marker.pose.position.x, marker.pose.position.y = float(shape.x), float(shape.y)
        marker.scale.z = _TEXT_SCALE * shape.height
        marker.scale.x = marker.scale.z / 3  # the width of a space
    return marker


def _points(points: Floats) -> list[Point]:
    return [Point(x=x, y=y) for x, y in points.tolist()]


def _ascii(text: str) -> str:
    """RViz draws other characters as blanks."""
    letters = unicodedata.normalize("NFKD", text.replace("\u2019", "'"))
    return "".join(c if " " <= c <= "~" else "?" for c in letters if not unicodedata.combining(c))


def main() -> None:
    spin(VizNode)


if __name__ == "__main__":
    main()
