"""What users add at run time: versioned JSON files under $XDG_STATE_HOME/wayword."""

import fcntl
import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from wayword_core.errors import InputError

_Content = TypeVar("_Content", bound=BaseModel)


def state_folder() -> Path:
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state") / "wayword"


class StoredFile(Generic[_Content]):
    """One file that belongs to a world. `empty` stands in for it until it is first written."""

    def __init__(self, world_file: Path, name: str, empty: _Content) -> None:
        world_key = hashlib.sha256(bytes(world_file.resolve())).hexdigest()[:16]
        self.path = state_folder() / world_key / name
        self._empty = empty

    def load(self) -> _Content:
        """Raises InputError for a file that can't be read, rather than carry on without it."""
        try:
            return self._empty.model_validate_json(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return self._empty.model_copy(deep=True)
        except OSError as error:
            raise InputError(f"{self.path}: {error.strerror}") from error
        except ValidationError as error:
            raise InputError(
                f"{self.path}: this file is damaged, or from a newer release; mend it, or delete it"
                " to start without what it holds"
            ) from error

    def version(self) -> tuple[int, int] | None:
        """Changes whenever the file does."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns

    @contextmanager
    def editing(self) -> Iterator[_Content]:
        """The content, saved if the block ends well. Raises InputError.

        Other writers wait their turn, and a kill leaves either the old file or the new.
        """
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.with_suffix(".lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                content = self.load()
                yield content
                draft = self.path.with_suffix(".draft")
                with draft.open("w", encoding="utf-8") as file:
                    file.write(content.model_dump_json(indent=2, exclude_none=True))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self.path)
        except OSError as error:
            raise InputError(f"{self.path}: can't save: {error.strerror}") from error
