"""The environment's node: instructions and actions in; observations, rewards and markers out."""

import array
import math
from typing import Literal

from geometry_msgs.msg import Point, Vector3
from pydantic import BaseModel, Field
from std_msgs.msg import ColorRGBA, Float32, Header, String
from visualization_msgs.msg import Marker, MarkerArray
from wayword import msg

from gridworld_sim.env import make_stacked
from gridworld_sim.layout import PAPER_LAYOUT, SIZES
from gridworld_sim.referee import Episode, Referee
from gridworld_sim.scene import Shape, scene
from wayword_ros import qos
from wayword_ros.startup import WaywordNode, spin

_FRAME = "gridworld"
_MARKER_TYPES = {
    "triangles": Marker.TRIANGLE_LIST,
    "balls": Marker.SPHERE_LIST,
    "segments": Marker.LINE_LIST,
    "text": Marker.TEXT_VIEW_FACING,
}


class Parameters(BaseModel):
    layout: Literal["paper", "random"] = Field(
        default="paper", description="The paper's, or a new one for each episode."
    )
    size: int = Field(
        default=PAPER_LAYOUT.size, ge=SIZES[0], le=SIZES[-1], description="A random layout's side."
    )
    reward: Literal["shaped", "sparse"] = Field(default="shaped", description="The reward scheme.")
    seed: int = Field(default=0, ge=0, le=2**32, description="Seeds the random layouts.")
    step_period: float = Field(default=0.2, ge=0.001, le=10.0, description="Seconds for a step.")
    patience: float = Field(
        default=60.0, ge=0.1, le=3600.0, description="Seconds to wait for the agent's action."
    )


class GridworldNode(WaywordNode):
    def __init__(self) -> None:
        super().__init__("gridworld")
        given = self.read_parameters(Parameters)
        environment = make_stacked(layout=given.layout, size=given.size, reward=given.reward)
        patience = math.ceil(given.patience / given.step_period)
        referee = Referee(environment, self, patience, given.seed)
        self._observations = self.create_publisher(
            msg.GridObservation, "gridworld/observation", qos.LATCHED
        )
        self._rewards = self.create_publisher(Float32, "gridworld/reward", qos.EVENTS)
        self._markers = self.create_publisher(MarkerArray, "gridworld/markers", qos.LATCHED)
        self._replies = self.create_publisher(String, "reply", qos.EVENTS)
        self.create_subscription(
            msg.GridAction,
            "gridworld/action",
            lambda m: referee.answer(m.episode, m.step, m.action, m.refusal),
            qos.LATCHED,
        )
        self.create_subscription(String, "command", lambda m: referee.command(m.data), qos.EVENTS)
        self.create_timer(given.step_period, referee.tick)
        self._draw(scene(referee.first_layout))

    def show(self, episode: Episode) -> None:
        self._observations.publish(
            msg.GridObservation(
                episode=episode.number,
                step=episode.step,
                instruction=episode.instruction.text,
                size=episode.layout.size,
                frames=array.array("f", episode.frames.tobytes()),
                ended=bool(episode.ending),
                succeeded=episode.succeeded,
            )
        )
        self._draw(scene(episode.layout, episode))

    def reward(self, value: float) -> None:
        self._rewards.publish(Float32(data=value))

    def reply(self, text: str) -> None:
        self.get_logger().info(text)
        self._replies.publish(String(data=text))

    def _draw(self, shapes: list[Shape]) -> None:
        markers = [_marker(shape, number) for number, shape in enumerate(shapes)]
        self._markers.publish(MarkerArray(markers=[Marker(action=Marker.DELETEALL), *markers]))


def _marker(shape: Shape, number: int) -> Marker:
    red, green, blue = (level / 255 for level in shape.colour)
    marker = Marker(
        header=Header(frame_id=_FRAME),
        ns=shape.name,
        id=number,
        type=_MARKER_TYPES[shape.kind],
        scale=Vector3(x=shape.scale, y=shape.scale, z=shape.scale),
        color=ColorRGBA(r=red, g=green, b=blue, a=1.0),
        text=shape.text,
    )
    points = [Point(x=x, y=y, z=z) for x, y, z in shape.points]
    if shape.kind == "text":
        marker.pose.position, marker.scale.x = points[0], shape.scale / 3  # x is a space's width
    else:
        marker.points = points
    return marker


def main() -> None:
    spin(GridworldNode)


if __name__ == "__main__":
    main()
