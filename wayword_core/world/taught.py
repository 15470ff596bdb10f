"""The places and corrections that users have taught in a world."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from wayword_core.errors import Refused
from wayword_core.storage import StoredFile
from wayword_core.world.model import Correction, World, proposition_of
from wayword_core.world.schema import PlaceSection


class StoredCorrection(BaseModel):
    text: str
    formula: str
    intent: Literal["mission", "rule", "lift", "extend"]


class Taught(BaseModel):
    format: Literal[1]
    world: str
    places: dict[str, PlaceSection]
    corrections: list[StoredCorrection]


class TaughtStore(StoredFile[Taught]):
    """Every method that writes raises InputError if it can't."""

    def __init__(self, world_file: Path) -> None:
        empty = Taught(format=1, world=str(world_file.resolve()), places={}, corrections=[])
        super().__init__(world_file, "taught.json", empty)

    def applied_to(self, world: World) -> World:
        """The world with what is taught now. A name in the world file hides a taught one."""
        taught = self.load()
        world = replace(world, places={k: p for k, p in world.places.items() if not p.taught})
        new = [
            replace(section.named(name), taught=True)
            for name, section in taught.places.items()
            if world.place_called(name) is None
        ]
        return replace(
            world,
            places={**world.places, **{place.proposition: place for place in new}},
            corrections=tuple(Correction(c.text, c.formula, c.intent) for c in taught.corrections),
        )

    def add_place(self, name: str, section: PlaceSection) -> None:
        """Raises Refused if the name is taken."""
        with self.editing() as taught:
            if any(_same(name, other) for other in taught.places):
                raise Refused(f"there is already a place called {name!r}")
            taught.places[name] = section

    def remove_place(self, name: str) -> None:
        with self.editing() as taught:
            taught.places = {k: v for k, v in taught.places.items() if not _same(k, name)}

    def add_correction(self, correction: Correction) -> None:
        """Replaces any earlier one with the same wording."""
        with self.editing() as taught:
            kept = [c for c in taught.corrections if not _same(c.text, correction.text)]
            taught.corrections = [*kept, StoredCorrection.model_validate(correction._asdict())]

    def remove_correction(self, text: str) -> None:
        """Raises Refused if there is none with this wording."""
        with self.editing() as taught:
            kept = [c for c in taught.corrections if not _same(c.text, text)]
            if len(kept) == len(taught.corrections):
                raise Refused(f"nobody has taught {text!r} in this world")
            taught.corrections = kept


def _same(first: str, second: str) -> bool:
    return proposition_of(first) == proposition_of(second)
