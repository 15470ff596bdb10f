"""The node's listener, played one recording at a time."""

import numpy as np

from speech_node.conversation import Outlets
from speech_node.listener import Listener
from speech_node.sound import RATE, Samples
from speech_node.wording import DEFAULT_WAKE_WORD
from wayword_core.world import World

_BLOCK = RATE // 10  # samples


class RobotEar:
    def __init__(self, model: str) -> None:
        self._heard: list[str] = []
        self._sent: list[str] = []
        outlets = Outlets(self._heard.append, self._sent.append, reply=lambda _: None)
        self._listener = Listener(model, DEFAULT_WAKE_WORD, outlets)

    def listen(self, sound: Samples, world: World) -> tuple[list[str], list[str]]:
        """What would be published on `transcript`, and on `command`."""
        self._heard.clear()
        self._sent.clear()
        self._listener.set_world(world)
        self._listener.note_gap(60.0)  # so that no recording follows on from the one before
        for start in range(0, len(sound), _BLOCK):
            self._listener.feed(sound[start : start + _BLOCK], RATE)
            self._listener.wait_until_done()
        self._listener.feed(np.zeros(0, np.float32), RATE)
        self._listener.wait_until_done()
        return [*self._heard], [*self._sent]
