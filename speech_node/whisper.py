"""Whisper on CTranslate2: what it hears in a sound, and how well other wordings would fit."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import ctranslate2
import numpy as np

from speech_node.model_store import converted_model
from speech_node.sound import RATE, Samples
from speech_node.spectrogram import log_mel
from speech_node.tokens import Tokens

# Whisper was trained on 30 s windows, and most of its work on a command goes into the padding.
_PADDING, _LONGEST_WINDOW = 3, 30  # seconds
_TOKENS_PER_SECOND = 8  # faster than anyone speaks
_MAX_PROMPT = 200  # tokens


class Decoding(NamedTuple):
    """`weakest` is the probability of the least likely piece of a word; 0 if it never ended."""

    text: str
    weakest: float


class Whisper:
    """`workers` threads may use it at once, each on one core. Raises InputError."""

    def __init__(self, model: str, workers: int = 1) -> None:
        folder = converted_model(model)
        self.tokens = Tokens(folder)
        self.network = ctranslate2.models.Whisper(
            str(folder), compute_type="auto", inter_threads=workers, intra_threads=1
        )


class Hearing:
    """One sound of up to 30 s, heard as if it followed `prompt`.

    It is padded to at least `window` seconds: less is quicker, but makes Whisper repeat itself.
    """

    def __init__(self, whisper: Whisper, samples: Samples, prompt: str, window: int) -> None:
        self._network, self._tokens = whisper.network, whisper.tokens
        self._seconds = math.ceil(len(samples) / RATE)
        window = min(max(self._seconds + _PADDING, window), _LONGEST_WINDOW)
        spectrogram = log_mel(samples, window, self._network.n_mels)[None]
        self._encoded = self._network.encode(ctranslate2.StorageView.from_array(spectrogram))
        task = ("en", "transcribe") if self._network.is_multilingual else ()
        self._start = [
            *self._tokens.special("startofprev"),
            *self._tokens.encode(prompt)[-_MAX_PROMPT:],
            *self._tokens.special("startoftranscript", *task),
        ]

    def decode(self) -> Decoding:
        start = [*self._start, *self._tokens.special("notimestamps")]
        limit = min(_TOKENS_PER_SECOND * (self._seconds + 1), _MAX_PROMPT)
        # CTranslate2 yields at most half of max_length, and counts the prompt in the whole.
        [result] = self._network.generate(
            self._encoded,
            [start],
            beam_size=1,
            max_length=max(2 * limit, len(start) + limit),
            return_logits_vocab=True,
        )
        [tokens] = result.sequences_ids
        chances = [
            _chance(np.asarray(logits).ravel(), token)
            for token, logits in zip(tokens, result.logits[0], strict=False)
            if any(map(str.isalnum, self._tokens.decode([token])))
        ]
        weakest = min(chances, default=0.0) if len(tokens) < limit else 0.0
        return Decoding(self._tokens.decode(tokens), weakest)

    def log_likelihoods(self, texts: Sequence[str]) -> list[float]:
        """In nats."""
        results = (
            self._network.align(self._encoded, self._start, [self._tokens.encode(text)], 100)[0]
            for text in texts
        )
        return [float(np.log(np.clip(r.text_token_probs, 1e-30, 1)).sum()) for r in results]


def _chance(logits: Samples, token: int) -> float:
    return float(1 / np.exp(logits - logits[token]).sum())
