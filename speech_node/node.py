"""The speech node: listens, and publishes on `transcript` and `command`."""

import threading
import time
from concurrent.futures import Future
from typing import TYPE_CHECKING, Literal

import numpy as np
from pydantic import BaseModel, Field
from std_msgs.msg import String
from wayword import msg

from speech_node.extra import needing_extra
from speech_node.wording import DEFAULT_WAKE_WORD
from wayword_core.errors import InputError
from wayword_core.world import World
from wayword_ros import qos
from wayword_ros.convert import worlds
from wayword_ros.startup import WaywordNode, spin

if TYPE_CHECKING:
    from speech_node.listener import Listener
    from speech_node.microphone import Microphone
    from speech_node.sound import Samples

_PERIOD = 0.05  # seconds
_STALLED = 2.0  # seconds without sound after which a stream has broken off


class Settings(BaseModel):
    source: Literal["microphone", "topic"] = Field(
        default="microphone", description="microphone, or topic for `audio`."
    )
    device: str = Field(
        default="", description="Part of the microphone's name; empty for the system's default."
    )
    speech_model: str = Field(
        default="", description="A Whisper model's name or folder; empty for the default."
    )
    wake_word: str = Field(
        default=DEFAULT_WAKE_WORD,
        pattern=r"^[^\W_][\w ,'-]{1,39}$",
        description="What every command but 'stop' must begin with.",
    )


class SpeechNode(WaywordNode):
    def __init__(self) -> None:
        super().__init__("speech")
        self._settings = self.read_parameters(Settings)
        self._texts = {
            topic: self.create_publisher(String, topic, qos.EVENTS)
            for topic in ("transcript", "command", "reply")
        }
        self._listener: Listener | None = None
        self._microphone: Microphone | None = None
        self._world: World | None = None
        self._heard_at = time.monotonic()
        self._is_stalled = False
        self.create_subscription(msg.World, "world", self._follow, qos.LATCHED)
        self._loading: Future[Listener] = Future()
        # A first download takes minutes, during which the node must still end when told to.
        threading.Thread(target=self._load, daemon=True).start()
        self._timer = self.create_timer(_PERIOD, self._tend)

    def wind_down(self) -> None:
        if self._microphone:
            self._microphone.close()
        if self._listener:
            self._listener.close()

    def _load(self) -> None:
        settings = self._settings
        try:
            with needing_extra():
                from speech_node.conversation import Outlets
                from speech_node.listener import Listener
                from speech_node.microphone import Microphone

                if settings.source == "microphone":
                    self._microphone = Microphone(settings.device)
                outlets = Outlets(
                    transcript=lambda text: self._publish("transcript", text),
                    command=lambda text: self._publish("command", text),
                    reply=lambda text: self._publish("reply", text),
                )
                listener = Listener(settings.speech_model, settings.wake_word, outlets)
            self._loading.set_result(listener)
        except Exception as error:
            self._loading.set_exception(error)

    def _tend(self) -> None:
        if self._listener is None:
            if self._loading.done():
                self._start()
            return
        if self._microphone:
            for block in self._microphone.blocks():
                if block is None:
                    self._listener.note_gap()
                else:
                    self._feed(self._listener, block, self._microphone.rate, 1)
        if not self._is_stalled and time.monotonic() > self._heard_at + _STALLED:
            self._is_stalled = True
            self._listener.note_gap()
            if self._microphone:
                self._tell("I can't hear: the microphone sends nothing. Typing still works.")

    def _start(self) -> None:
        try:
            listener = self._listener = self._loading.result()
        except InputError as error:
            self._timer.cancel()
            self.wind_down()
            self._tell(f"I can't hear: {error}. Typing still works.")
            return
        listener.set_world(self._world)
        self.create_subscription(String, "reply", lambda r: listener.note_reply(r.data), qos.EVENTS)
        if self._microphone:
            list(self._microphone.blocks())  # what was said while loading is stale
        else:
            self.create_subscription(
                msg.Audio,
                "audio",
                lambda a: self._feed(listener, np.asarray(a.samples), a.rate, a.channels),
                qos.EVENTS,
            )
        self._heard_at = time.monotonic()
        self.get_logger().info(f'Listening: begin each command with "{self._settings.wake_word}".')

    def _feed(self, listener: "Listener", samples: "Samples", rate: int, channels: int) -> None:
        if self._is_stalled:
            listener.note_gap(time.monotonic() - self._heard_at)
        try:
            listener.feed(samples, rate, channels)
        except InputError as error:
            self.get_logger().warning(f"Bad audio: {error}.", throttle_duration_sec=5.0)
        self._heard_at, self._is_stalled = time.monotonic(), False

    def _follow(self, message: msg.World) -> None:
        self._world = worlds.to_world(message)
        if self._listener:
            self._listener.set_world(self._world)

    def _publish(self, topic: str, text: str) -> None:
        self._texts[topic].publish(String(data=text))

    def _tell(self, text: str) -> None:
        self.get_logger().error(text)
        self._publish("reply", text)


def main() -> None:
    spin(SpeechNode)


if __name__ == "__main__":
    main()
