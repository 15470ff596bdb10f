"""Silero VAD: which frames of a stream are speech."""

from collections import deque
from importlib.metadata import distribution

import numpy as np
import onnxruntime
from numpy.lib.stride_tricks import sliding_window_view

from speech_node.sound import Samples

FRAME = 512  # samples: 32 ms
_CONTEXT = 64  # samples of the frame before
_LIKELY, _CERTAIN = 0.5, 0.95
# A crowd's murmur is likely speech for ever, so that alone counts only above the background.
_BACKGROUND_FRAMES = 300
_ABOVE_BACKGROUND = 2.0  # times its amplitude


class VoiceActivity:
    def __init__(self) -> None:
        # Only the package's network is wanted; importing it would load torch.
        path = distribution("silero-vad").locate_file(
            "silero_vad/data/silero_vad_16k_sequence.onnx"
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(path), options)
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._unread = np.zeros(_CONTEXT, np.float32)
        self._levels: deque[float] = deque(maxlen=_BACKGROUND_FRAMES)

    def judge(self, samples: Samples) -> list[tuple[Samples, bool]]:
        """Each frame that these samples complete, and whether it is speech."""
        self._unread = np.concatenate([self._unread, samples])
        if len(self._unread) < _CONTEXT + FRAME:
            return []
        windows = sliding_window_view(self._unread, _CONTEXT + FRAME)[::FRAME].copy()
        self._unread = self._unread[len(windows) * FRAME :]
        inputs = {"input": windows, "h": self._hidden, "c": self._cell}
        chances, self._hidden, self._cell = self._session.run(None, inputs)
        frames = windows[:, _CONTEXT:]
        return [(f, self._is_speech(f, p)) for f, p in zip(frames, chances.tolist(), strict=True)]

    def _is_speech(self, frame: Samples, chance: float) -> bool:
        self._levels.append(level := float(frame.std()))
        if not _LIKELY <= chance < _CERTAIN:
            return chance >= _CERTAIN
        return level > _ABOVE_BACKGROUND * sorted(self._levels)[len(self._levels) // 4]
