"""English to a formula over a world's places."""

from pathlib import Path

from nl_translator_node.composer.vetoes import NEGATORS
from nl_translator_node.corrections import Corrections
from nl_translator_node.loading import load_model
from nl_translator_node.model_folder import SHIPPED_MODEL
from nl_translator_node.places import AmbiguousPlace
from nl_translator_node.reading import Reading
from nl_translator_node.words import check_text, split_words
from wayword_core.contracts import Intent, Translation
from wayword_core.errors import Refused
from wayword_core.formula import HERE, read_back
from wayword_core.world import World

_WORDINGS = {Intent.LIFT: 'lift the rule "{}"', Intent.EXTEND: "after that, {}"}


class Translator:
    """Uses the shipped model, or the one in `model_dir`. Raises InputError for a bad folder."""

    def __init__(self, world: World, model_dir: Path | None = None) -> None:
        self._model = load_model(model_dir or SHIPPED_MODEL)
        self.set_world(world)

    def set_world(self, world: World) -> None:
        """Takes up other places and corrections, without loading the model again."""
        self._names = world.names
        self._places = self._model.matcher(
            {name: [place.name, *place.aliases] for name, place in world.places.items()}
        )
        self._corrections = Corrections(world.corrections, self._places, self._names)

    def translate(self, text: str) -> Translation:
        """Raises Refused, with a reason, unless all of `text` is understood with confidence.

        Where a name fits several places, the refusal is an `Ambiguous`, with the choices.
        """
        check_text(text)
        taught = self._corrections.match(text)
        if taught is None or taught.tentative:
            try:
                return self._accepted(text, self._read(self._corrections.spelt_out(text)))
            except Refused:
                if taught is None:
                    raise
        return self._accepted(text, Reading(taught.meaning, confidence=1.0))

    def _read(self, text: str) -> Reading:
        try:
            return self._model.read(text, self._places)
        except AmbiguousPlace as ambiguity:
            ambiguity.offer_choices(text)
            raise

    def _accepted(self, text: str, reading: Reading) -> Translation:
        (formula, intent), confidence, doubt = reading
        for proposition in sorted(formula.places):
            if proposition != HERE and proposition not in self._names:
                raise self._places.unknown(proposition.replace("_", " "))
        if doubt:
            raise Refused(doubt)
        readback = _WORDINGS.get(intent, "{}").format(read_back(formula, self._names))
        if confidence < self._model.threshold:
            # A guess that has missed a "not" would offer the very opposite.
            if not NEGATORS.isdisjoint(word.text for word in split_words(text)):
                raise Refused("I'm not sure what that means; say it in short, plain steps")
            raise Refused(f'I\'m not sure that you mean "{readback}"; if you do, say just that')
        return Translation(text, formula, intent, readback, confidence)
