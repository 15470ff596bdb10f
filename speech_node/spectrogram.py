"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from speech_node.sound import RATE, Samples

_WINDOW, _HOP = 400, 160  # samples


def log_mel(samples: Samples, seconds: int, bands: int) -> Samples:
    """[bands, 100 * seconds], of the samples followed by silence."""
    padded = np.pad(np.pad(samples, (0, seconds * RATE - len(samples))), _WINDOW // 2, "reflect")
    frames = sliding_window_view(padded, _WINDOW)[::_HOP][:-1]
    power = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW + 1)[:-1].astype(np.float32))) ** 2
    # Not a matrix product, which would wake a BLAS thread on every core.
    levels = np.log10(np.einsum("bf,tf->bt", _filters(bands), power).clip(1e-10))
    return np.ascontiguousarray((levels.clip(levels.max() - 8) + 4) / 4, np.float32)


@cache
def _filters(bands: int) -> Samples:
    """Triangles of equal area on Slaney's scale: linear up to 1 kHz, which is mel 15, then log."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    corners = sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, c, (0, 2 / (c[2] - c[0]), 0)) for c in corners], np.float32)
