"""Keeps standing rules on disk, so that they survive a restart."""

from pathlib import Path
from typing import Literal
from urllib.parse import quote

from pydantic import BaseModel

from wayword_core.storage import StoredFile


class StoredRule(BaseModel):
    """What was said, its formula, and what remains of that formula."""

    text: str
    formula: str
    remaining: str


class StoredRules(BaseModel):
    format: Literal[1]
    world: str
    rules: list[StoredRule]


class RuleStore(StoredFile[StoredRules]):
    """The rules of one world and one namespace. A simulation's are apart from a real robot's."""

    def __init__(self, world_file: Path, namespace: str, simulated: bool) -> None:
        owner = f"{'sim' if simulated else 'robot'}{quote('/' + namespace.strip('/'), safe='')}"
        empty = StoredRules(format=1, world=str(world_file.resolve()), rules=[])
        super().__init__(world_file, f"rules-{owner}.json", empty)
