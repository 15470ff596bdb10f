"""An utterance to text, with the world's place names favoured."""

from typing import NamedTuple

from speech_node.sound import RATE, Samples
from speech_node.sound_alikes import SoundAlikes
from speech_node.utterances import MARGIN_SECONDS
from speech_node.whisper import Hearing, Whisper
from wayword_core.world import World

_EXAMPLES = (
    "{wake}, visit the {0}, then patrol the {1}, avoiding the {2}, but first wait. "
    "{wake}, keep out until you've been to the {3}. Yes. No. Stop. {wake}, never enter the {4}."
)
_STAND_INS = ("lobby", "office", "stairs", "kitchen", "lab")
_WINDOWS, _SKIM_WINDOW = (10, 30), 6  # seconds
_LEAST_CHANCE = 0.2
_MAX_LETTERS_PER_SECOND = 24
_MARGIN = 3.0  # nats by which a place's name may fit the sound worse than what was first heard
_TRIED = 3  # proposals, each of which costs a pass through the decoder
_MAX_SNAPS = 3


class Transcript(NamedTuple):
    text: str
    is_sure: bool


class Transcriber:
    """Immutable, so threads may share it; a new world needs a new one."""

    def __init__(self, whisper: Whisper, wake_word: str, world: World | None) -> None:
        places = world.places.values() if world else []
        self.names = [name for place in places for name in (place.name, *place.aliases)]
        self._whisper = whisper
        self._alikes = SoundAlikes(self.names)
        shown = [*(place.name for place in places), *_STAND_INS]
        examples = _EXAMPLES.format(*shown, wake=wake_word.capitalize())
        self._prompt = f"Places: {', '.join(self.names)}. {examples}" if self.names else examples
        self._brief_prompt = f"Halt! Stop! Hello, {wake_word}. Go to the lab."

    def transcribe(self, samples: Samples) -> Transcript:
        seconds = max(len(samples) / RATE - 2 * MARGIN_SECONDS, 0.4)
        for window in _WINDOWS:
            hearing = Hearing(self._whisper, samples, self._prompt, window)
            text, weakest = hearing.decode()
            # Whisper may repeat itself, or go on from one word by reciting its prompt.
            if weakest and sum(map(str.isalpha, text)) <= _MAX_LETTERS_PER_SECOND * seconds:
                break
        else:
            return Transcript(text, is_sure=False)
        for _ in range(_MAX_SNAPS):
            if not (snapped := self._snapped(text, hearing)):
                break
            text = snapped
        return Transcript(text, weakest >= _LEAST_CHANCE)

    def skim(self, samples: Samples) -> str:
        """Quicker, and good enough to tell "stop" from other talk."""
        return Hearing(self._whisper, samples, self._brief_prompt, _SKIM_WINDOW).decode().text

    def _snapped(self, text: str, hearing: Hearing) -> str | None:
        """With one sound-alike replaced, if the sound bears out that name and no rival."""
        proposals = self._alikes.proposals(text)[:_TRIED]
        if not proposals:
            return None
        own, *fits = hearing.log_likelihoods([text, *(p.applied_to(text) for p in proposals)])
        ranked = sorted(zip(fits, proposals, strict=True), reverse=True)
        plausible = [proposal for fit, proposal in ranked if fit > own - _MARGIN]
        if not plausible:
            return None
        best, *others = plausible
        if any(p.name != best.name and p.start < best.end and best.start < p.end for p in others):
            return None
        return best.applied_to(text)
