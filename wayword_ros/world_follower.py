"""The base of the nodes that serve requests about the executor's world."""

from abc import abstractmethod

from std_msgs.msg import Empty
from wayword import msg

from wayword_core.world import World
from wayword_ros import qos
from wayword_ros.convert import worlds
from wayword_ros.startup import WaywordNode

_HEARTBEAT_PERIOD = 0.5  # seconds


class WorldFollower(WaywordNode):
    """Offers its service only once it has a world, so that waiting for the service is enough."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._revision: int | None = None
        self.create_subscription(msg.World, "world", self._follow, qos.LATCHED)
        heartbeat = self.create_publisher(Empty, "heartbeat", qos.SENSOR)
        self.create_timer(_HEARTBEAT_PERIOD, lambda: heartbeat.publish(Empty()))

    @abstractmethod
    def prepare(self, world: World) -> None:
        """Gets ready to answer about this world."""

    @abstractmethod
    def offer(self) -> None:
        """Creates the service."""

    def wrong_world(self, revision: int) -> msg.Outcome | None:
        """The answer to a request about another revision than this node has."""
        if revision in (0, self._revision):
            return None
        reason = f"this node has revision {self._revision} of the world, not {revision}"
        return msg.Outcome(code=msg.Outcome.WRONG_WORLD, reason=reason)

    def _follow(self, message: msg.World) -> None:
        self.prepare(worlds.to_world(message))
        if self._revision is None:
            self.offer()
        self._revision = message.revision
