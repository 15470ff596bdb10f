"""A microphone, read through PortAudio."""

import queue
from collections.abc import Iterator

from speech_node.sound import Samples
from wayword_core.errors import InputError

_BLOCK = 0.05  # seconds
_MAX_WAITING = 200  # blocks


class Microphone:
    """`device` is part of its name; empty for the system's default. Raises InputError."""

    def __init__(self, device: str) -> None:
        try:
            import sounddevice  # fails where the system lacks PortAudio
        except OSError as error:
            raise InputError(f"no microphone: {error} (install libportaudio2)") from error
        self._blocks: queue.SimpleQueue[Samples | None] = queue.SimpleQueue()
        self._has_lost_sound = False
        try:
            # At its own rate, since a bare ALSA device takes no other.
            details = sounddevice.query_devices(device or None, "input")
            self.rate = int(details["default_samplerate"])
            self._stream = sounddevice.InputStream(
                self.rate, int(_BLOCK * self.rate), device or None, 1, callback=self._keep
            )
            self._stream.start()
        except (sounddevice.PortAudioError, ValueError) as error:
            raise InputError(f"no microphone: {error}") from error

    def blocks(self) -> Iterator[Samples | None]:
        """What has been recorded since the last call, with None wherever sound was lost."""
        while not self._blocks.empty():
            yield self._blocks.get()

    def close(self) -> None:
        self._stream.close()

    def _keep(self, block: Samples, _count: int, _time: object, trouble: object) -> None:
        if self._blocks.qsize() >= _MAX_WAITING:
            self._has_lost_sound = True
            return
        if trouble or self._has_lost_sound:
            self._blocks.put(None)
        self._has_lost_sound = False
        self._blocks.put(block.copy())
