"""An utterance to text, with the world's place names favoured."""

from itertools import combinations
from typing import NamedTuple

from speech_node.sound import RATE, Samples
from speech_node.sound_alikes import SoundAlikes, sound_of
from speech_node.utterances import MARGIN_SECONDS
from speech_node.whisper import Choice, Hearing, Whisper
from speech_node.wording import after_wake_word, words_of
from wayword_core.world import World

_EXAMPLES = (
    "{wake}, visit the {0}, then patrol the {1}, avoiding the {2}, but first wait. "
    "{wake}, keep out until you've been to the {3}. Yes. No. Stop. {wake}, never enter the {4}."
)
_NEUTRAL_PROMPT = "Hello."
_STAND_INS = ("lobby", "office", "stairs", "kitchen", "lab")
_WINDOWS, _SKIM_WINDOW = (10, 30), 6  # seconds
_LEAST_CHANCE = 0.4  # of every piece of a word, or the whole is a guess
_CLEAR = 0.9  # a word this likely gives way only to a name that sounds just the same
_PLAIN = 0.65  # another name, if this likely without the prompt, overrules the wake word
_MAX_LETTERS_PER_SECOND = 24
_MARGIN = 2.0  # nats by which a place's name may fit the sound worse than what was first heard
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
        self._whisper, self._wake_word = whisper, wake_word
        self._alikes = SoundAlikes(self.names, words_of(wake_word))
        shown = [*(place.name for place in places), *_STAND_INS]
        examples = _EXAMPLES.format(*shown, wake=wake_word.capitalize())
        self._prompt = f"Places: {', '.join(self.names)}. {examples}" if self.names else examples
        self._brief_prompt = f"Halt! Stop! Hello, {wake_word}. Go to the lab."

    def transcribe(self, samples: Samples) -> Transcript:
        seconds = max(len(samples) / RATE - 2 * MARGIN_SECONDS, 0.4)
        for window in _WINDOWS:
            hearing = Hearing(self._whisper, samples, window)
            text, choices, has_ended = hearing.decode(self._prompt)
            # Whisper may repeat itself, or go on from one word by reciting its prompt.
            if has_ended and sum(map(str.isalpha, text)) <= _MAX_LETTERS_PER_SECOND * seconds:
                break
        else:
            return Transcript(text, is_sure=False)
        if self._calls_someone_else(text, hearing):
            return Transcript(hearing.decode(_NEUTRAL_PROMPT).text, is_sure=False)
        doubted = {w for word, chance in _words(choices) if chance < _CLEAR for w in words_of(word)}
        for _ in range(_MAX_SNAPS):
            if not (snapped := self._snapped(text, doubted, hearing)):
                break
            text = snapped
        return Transcript(text, is_sure=not any(map(self._is_guess, choices)))

    def skim(self, samples: Samples) -> str:
        """Quicker, and enough to find "stop". Faint words may be the prompt's, so are masked."""
        choices = Hearing(self._whisper, samples, _SKIM_WINDOW).decode(self._brief_prompt).choices
        return "".join(w if chance >= _LEAST_CHANCE else " x" for w, chance in _words(choices))

    def _calls_someone_else(self, text: str, hearing: Hearing) -> bool:
        """The prompt turns "Robert" into "Robot", so a call is heard again without it."""
        rest = after_wake_word(text, self._wake_word)
        if rest is None:
            return False
        call = text[: len(text) - len(rest)].rstrip(" ,.:;!?")
        length = len(self._whisper.tokens.encode(call))
        opening, choices, _ = hearing.decode(_NEUTRAL_PROMPT, length + 3)
        words, wake = words_of(opening), sound_of(words_of(self._wake_word))
        runs = (words[start:end] for start, end in combinations(range(len(words) + 1), 2))
        is_plain = all(c.chance >= _PLAIN for c in choices[:length] if words_of(c.text))
        return is_plain and wake not in map(sound_of, runs)

    def _is_guess(self, choice: Choice) -> bool:
        """Whether it is unlikely, or nearly lost to another number or another name's word."""
        own, rival = ("".join(words_of(text)) for text in (choice.text, choice.rival))
        are_peers = (own + rival).isdecimal() or {own, rival} <= self._alikes.name_words
        is_close = are_peers and rival not in ("", own) and 2 * choice.rival_chance > choice.chance
        chance = choice.chance + choice.rival_chance * (own == rival)  # they differ only in case
        return bool(own) and (is_close or chance < _LEAST_CHANCE)

    def _snapped(self, text: str, doubted: set[str], hearing: Hearing) -> str | None:
        """With one sound-alike replaced, if the sound bears out that name and no rival."""
        proposals = [
            p
            for p in self._alikes.proposals(text)
            if p.likeness == 1 or doubted.intersection(words_of(text[p.start : p.end]))
        ][:_TRIED]
        if not proposals:
            return None
        own, *fits = hearing.log_likelihoods(
            self._prompt, [text, *(p.applied_to(text) for p in proposals)]
        )
        ranked = sorted(zip(fits, proposals, strict=True), reverse=True)
        plausible = [proposal for fit, proposal in ranked if fit > own - _MARGIN]
        if not plausible:
            return None
        best, *others = plausible
        if any(p.name != best.name and p.start < best.end and best.start < p.end for p in others):
            return None
        return best.applied_to(text)


def _words(choices: list[Choice]) -> list[tuple[str, float]]:
    """Words and punctuation, which join up to the text, each with its weakest piece's chance."""
    words: list[tuple[str, float]] = []
    for choice in choices:
        if not words_of(choice.text):
            words.append((choice.text, 1.0))
        elif choice.text.startswith(" ") or not words:
            words.append((choice.text, choice.chance))
        else:
            words[-1] = words[-1][0] + choice.text, min(words[-1][1], choice.chance)
    return words
