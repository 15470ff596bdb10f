"""Synthetic voices, by Piper."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig

from speech_node.sound import Samples

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
# Piper draws unseeded noise; without it, a text always sounds the same.
_REPEATABLE = SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0)


@cache
def synthesise(text: str, voice: str = VOICES[0], repeatable: bool = True) -> tuple[Samples, int]:
    """Mono samples, and their rate in Hz."""
    chunks = list(_voice(voice).synthesize(text, _REPEATABLE if repeatable else None))
    return np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate


@cache
def _voice(name: str) -> PiperVoice:
    locale, speaker, quality = name.split("-")
    stem = f"{locale[:2]}/{locale}/{speaker}/{quality}/{name}.onnx"
    model, config = (hf_hub_download("rhasspy/piper-voices", stem + end) for end in ("", ".json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return PiperVoice(
        session=onnxruntime.InferenceSession(model, options),
        config=PiperConfig.from_dict(json.loads(Path(config).read_bytes())),
    )
