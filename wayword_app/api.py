"""The Python API."""

from dataclasses import replace
from pathlib import Path

from wayword_app.local_services import LocalServices
from wayword_app.report import Report
from wayword_core.contracts import Method, PlanRequest
from wayword_core.errors import CommandError, InputError, Refused
from wayword_core.formula import eventually, place
from wayword_core.phrases import control_phrase, name_to_give
from wayword_core.world import DEFAULT_WORLD, load_world
from wayword_core.world.taught import TaughtStore

__all__ = ["Report", "Wayword"]


class Wayword:
    """Translates, plans and simulates commands in one world, each from the world's start.

    `model` is a trained model's folder, in place of the shipped one, and `method` is "default" or
    "paper". A command that can't be done is a Report like any other; a bad file or option raises
    `wayword_core.errors.InputError`. Only `teach` and `unteach` store anything.
    """

    def __init__(
        self,
        world: Path | str = DEFAULT_WORLD,
        model: Path | str | None = None,
        method: Method | str = Method.DEFAULT,
    ) -> None:
        if method not in tuple(Method):
            raise InputError(f"the method must be default or paper, not {method!r}")
        self.world = load_world(world)
        self._world_file = Path(world).expanduser()
        self._services = LocalServices(self.world, Path(model) if model else None, Method(method))

    def translate(self, text: str) -> Report:
        """What the text means."""
        self._services.seconds = 0.0
        try:
            _require_command(text)
            report = Report(text).with_meaning(self._services.translate(text).result())
        except CommandError as error:
            report = Report(text, error.status.value, error.reason)
        return self._timed(report)

    def plan(
        self, text: str, *, formula: bool = False, picture: Path | str | None = None
    ) -> Report:
        """A verified trajectory. With `formula`, the text is a formula rather than English.

        `picture` is a PNG to save.
        """
        return self._try(text, formula, picture, drive=False)

    def run(self, text: str, *, formula: bool = False, picture: Path | str | None = None) -> Report:
        """As `plan`, but the trajectory is what the simulated robot drove: one lap of a patrol.

        `picture` may also be a GIF of the drive.
        """
        return self._try(text, formula, picture, drive=True)

    def teach(self, text: str, means: str, *, formula: bool = False) -> Report:
        """From now on, and wherever this world is used, `text` means what `means` does."""
        from wayword_app.teaching import teach

        try:
            learnt = teach(
                self.world, self._world_file, self._services.translator, text, means, formula
            )
        except CommandError as error:
            return Report(text, error.status.value, error.reason)
        self._take_up_corrections()
        return Report(text).with_meaning(learnt)

    def unteach(self, text: str | None = None) -> Report:
        """Undoes the correction with this wording, or else the latest."""
        text = text or next(
            (taught.text for taught in reversed(self.world.corrections)), "anything"
        )
        try:
            TaughtStore(self._world_file).remove_correction(text)
        except CommandError as error:
            return Report(text, error.status.value, error.reason)
        self._take_up_corrections()
        return Report(text, note=f'"{text}" is no longer taught')

    def why_unreachable(self, proposition: str) -> str:
        """Why the map leaves no way from the start to a place, rules aside; empty if it does."""
        request = PlanRequest(eventually(place(proposition)), self.world.start)
        return str(self._services.plan(request).exception() or "")

    def _take_up_corrections(self) -> None:
        corrections = TaughtStore(self._world_file).applied_to(self.world).corrections
        self.world = replace(self.world, corrections=corrections)
        self._services.translator.set_world(self.world)

    def _try(self, text: str, is_formula: bool, picture: Path | str | None, drive: bool) -> Report:
        from wayword_app.trial import Trial  # translating alone needs none of what this loads

        trial = Trial(self.world, self._world_file, self._services, picture, drive)
        self._services.seconds = 0.0
        try:
            _require_command(text)
            report = trial.carry_out(text, is_formula)
        except CommandError as error:
            report = Report(text, error.status.value, error.reason)
        return self._timed(report)

    def _timed(self, report: Report) -> Report:
        return replace(report, ms=1000 * self._services.seconds)


def _require_command(text: str) -> None:
    if control_phrase(text) or name_to_give(text):
        raise Refused("that is a control phrase, which has no formula and needs a running robot")
