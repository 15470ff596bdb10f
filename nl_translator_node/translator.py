"""English to a formula over a world's places."""

from pathlib import Path

from nl_translator_node.loading import load_model
from nl_translator_node.model_folder import SHIPPED_MODEL
from nl_translator_node.words import check_text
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
        """Takes up another set of places, without loading the model again."""
        self._names = world.names
        self._places = self._model.matcher(
            {name: [place.name, *place.aliases] for name, place in world.places.items()}
        )

    def translate(self, text: str) -> Translation:
        """Raises Refused, with a reason, unless all of `text` is understood with confidence.

        Where a name fits several places, the refusal is a `places.AmbiguousPlace`.
        """
        check_text(text)
        (formula, intent), confidence, doubt = self._model.read(text, self._places)
        for proposition in sorted(formula.places):
            if proposition != HERE and proposition not in self._names:
                raise self._places.unknown(proposition.replace("_", " "))
        if doubt:
            raise Refused(doubt)
        readback = _WORDINGS.get(intent, "{}").format(read_back(formula, self._names))
        if confidence < self._model.threshold:
            raise Refused(f'I\'m not sure I understood. If you meant "{readback}", please say so.')
        return Translation(text, formula, intent, readback, confidence)
