"""Sound as the models want it: mono, at 16 kHz, from -1 to 1."""

import re
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from wayword_core.errors import InputError

Samples = NDArray[np.float32]

RATE = 16_000  # Hz
MIN_RATE, MAX_RATE = 4_000, 768_000
MAX_CHANNELS = 64
MAX_FILE_SECONDS = 120
_UNKNOWN_SIZE = 0x7F000000  # bytes; a recorder that writes to a pipe claims at least this many


def read_file(path: Path) -> Samples:
    """WAV, FLAC, OGG and whatever else libsndfile decodes. Raises InputError."""
    try:
        with path.open("rb") as stream, soundfile.SoundFile(stream) as file:
            if _is_truncated(file.extra_info):
                raise InputError("it is truncated, so part of the command may be missing")
            converter = Converter(file.samplerate, file.channels)
            seconds = []
            # By the second, because a header may claim any length.
            while len(frames := file.read(file.samplerate, "float32")):
                seconds.append(converter.convert(frames))
                if len(seconds) > MAX_FILE_SECONDS:
                    raise InputError(f"it is longer than {MAX_FILE_SECONDS} s")
            return np.concatenate([*seconds, converter.finish()])
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except soundfile.LibsndfileError as error:
        raise InputError(
            f"{path}: not readable as WAV, FLAC or OGG: {error.error_string}"
        ) from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _is_truncated(log: str) -> bool:
    """libsndfile reads what there is of such a file, and mentions the rest only in its log."""
    sizes = re.search(r"^data : (\d+) \(should be (\d+)\)", log, re.MULTILINE)
    is_short = sizes is not None and int(sizes[2]) < int(sizes[1]) < _UNKNOWN_SIZE
    return is_short or "Junk after the last page" in log


class Converter:
    """For one stream, which may come in pieces of any length. Raises InputError."""

    def __init__(self, rate: int, channels: int) -> None:
        if not MIN_RATE <= rate <= MAX_RATE:
            raise InputError(f"the sample rate must be {MIN_RATE} to {MAX_RATE} Hz, not {rate}")
        if not 1 <= channels <= MAX_CHANNELS:
            raise InputError(f"there must be 1 to {MAX_CHANNELS} channels, not {channels}")
        self.format = rate, channels
        self._resampler = soxr.ResampleStream(rate, RATE, 1)

    def convert(self, interleaved: Samples) -> Samples:
        channels = self.format[1]
        if interleaved.size % channels:
            raise InputError(f"{interleaved.size} samples can't be shared by {channels} channels")
        if not np.isfinite(interleaved).all():
            raise InputError("some samples are not finite numbers")
        mono = interleaved.clip(-1, 1).reshape(-1, channels).mean(axis=1)
        return np.asarray(self._resampler.resample_chunk(mono))

    def finish(self) -> Samples:
        """What the resampler still holds."""
        return np.asarray(self._resampler.resample_chunk(np.zeros(0, np.float32), last=True))
