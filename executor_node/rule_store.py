"""Keeps standing rules on disk, so that they survive a restart."""

import hashlib
import os
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from pydantic import BaseModel, ValidationError

from wayword_core.errors import InputError


class StoredRule(BaseModel):
    """What was said, its formula, and what remains of that formula."""

    text: str
    formula: str
    remaining: str


class _RuleFile(BaseModel):
    format: Literal[1]
    world: str
    rules: list[StoredRule]


class RuleStore:
    """The rules of one world and one namespace. A simulation's are apart from a real robot's."""

    def __init__(self, world_file: Path, namespace: str, simulated: bool) -> None:
        self._world_file = world_file.resolve()
        state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state")
        world_key = hashlib.sha256(bytes(self._world_file)).hexdigest()[:16]
        owner = f"{'sim' if simulated else 'robot'}{quote('/' + namespace.strip('/'), safe='')}"
        self.path = state / "wayword" / world_key / f"rules-{owner}.json"

    def load(self) -> list[StoredRule]:
        """Raises InputError for a file that can't be read, rather than drive without its rules."""
        try:
            return _RuleFile.model_validate_json(self.path.read_bytes()).rules
        except FileNotFoundError:
            return []
        except OSError as error:
            raise InputError(f"{self.path}: {error.strerror}") from error
        except ValidationError as error:
            raise InputError(
                f"{self.path}: these standing rules are damaged, or from a newer release;"
                " mend the file, or delete it to start without them"
            ) from error

    def save(self, rules: list[StoredRule]) -> None:
        """Replaces the file in one step, so that a kill leaves the old rules or the new."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_suffix(f".{os.getpid()}.tmp")
        content = _RuleFile(format=1, world=str(self._world_file), rules=rules)
        with draft.open("w", encoding="utf-8") as file:
            file.write(content.model_dump_json(indent=2))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path)
