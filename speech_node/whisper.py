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
from wayword_core.errors import InputError

# Whisper was trained on 30 s windows, and most of its work on a command goes into the padding.
_PADDING, _LONGEST_WINDOW = 3, 30  # seconds
_TOKENS_PER_SECOND = 8  # faster than anyone speaks
_MAX_TOKENS = 200  # of the prompt, and of the text


class Choice(NamedTuple):
    """A token, with the space before it if it opens a word, and the runner-up for its place."""

    text: str
    chance: float
    rival: str
    rival_chance: float


class Decoding(NamedTuple):
    text: str
    choices: list[Choice]
    has_ended: bool


class Whisper:
    """`workers` threads may use it at once, each on one core. Raises InputError."""

    def __init__(self, model: str, workers: int = 1) -> None:
        folder = converted_model(model)
        try:
            self.tokens = Tokens(folder)
            self.network = ctranslate2.models.Whisper(
                str(folder), compute_type="auto", inter_threads=workers, intra_threads=1
            )
        except Exception as error:  # tokenizers raises nothing narrower
            raise InputError(f"can't load the speech model ({error}); delete {folder}") from error


class Hearing:
    """One sound of up to 30 s.

    It is padded to at least `window` seconds: less is quicker, but makes Whisper repeat itself.
    """

    def __init__(self, whisper: Whisper, samples: Samples, window: int) -> None:
        self._network, self._tokens = whisper.network, whisper.tokens
        self._seconds = math.ceil(len(samples) / RATE)
        window = min(max(self._seconds + _PADDING, window), _LONGEST_WINDOW)
        spectrogram = log_mel(samples, window, self._network.n_mels)[None]
        self._encoded = self._network.encode(ctranslate2.StorageView.from_array(spectrogram))

    def decode(self, prompt: str, max_tokens: int = _MAX_TOKENS) -> Decoding:
        """What it says, if it follows `prompt`."""
        start = [*self._start(prompt), *self._tokens.special("notimestamps")]
        limit = min(_TOKENS_PER_SECOND * (self._seconds + 1), max_tokens)
        # CTranslate2 yields at most half of max_length, and counts the prompt in the whole.
        [result] = self._network.generate(
            self._encoded,
            [start],
            beam_size=1,
            max_length=max(2 * limit, len(start) + limit),
            return_logits_vocab=True,
        )
        [tokens] = result.sequences_ids
        steps = zip(tokens, result.logits[0] if tokens else [], strict=False)
        choices = [self._choice(token, np.array(logits).ravel()) for token, logits in steps]
        return Decoding(self._tokens.decode(tokens).strip(), choices, len(tokens) < limit)

    def log_likelihoods(self, prompt: str, texts: Sequence[str]) -> list[float]:
        """In nats."""
        start = self._start(prompt)
        results = (
            self._network.align(self._encoded, start, [self._tokens.encode(text)], 100)[0]
            for text in texts
        )
        return [float(np.log(np.clip(r.text_token_probs, 1e-30, 1)).sum()) for r in results]

    def _start(self, prompt: str) -> list[int]:
        task = ("en", "transcribe") if self._network.is_multilingual else ()
        return [
            *self._tokens.special("startofprev"),
            *self._tokens.encode(prompt)[-_MAX_TOKENS:],
            *self._tokens.special("startoftranscript", *task),
        ]

    def _choice(self, token: int, logits: Samples) -> Choice:
        weights = np.exp(logits - logits[token])
        total, weights[token] = float(weights.sum()), 0
        rival = int(weights.argmax())
        text, rival_text = self._tokens.decode([token]), self._tokens.decode([rival])
        return Choice(text, 1 / total, rival_text, float(weights[rival]) / total)
