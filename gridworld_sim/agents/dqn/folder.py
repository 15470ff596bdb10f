"""What a trained agent keeps on disk: JSON and safetensors, so loading it runs no code."""

import os
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor

from gridworld_sim.agents.dqn.learner import Progress
from gridworld_sim.agents.dqn.settings import Settings
from wayword_core.errors import InputError

MANIFEST = "agent.json"
WEIGHTS = "weights.safetensors"
CHECKPOINT = "checkpoint.safetensors"
CURVES = "curves.png"


class Manifest(BaseModel):
    """`agent.json`. `words` are numbered by position; `curves` has a point for each greedy test."""

    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = 1
    settings: Settings
    words: list[str]
    curves: list[Progress] = []
    cpu_seconds: float = 0.0

    @property
    def iteration(self) -> int:
        return self.curves[-1].iteration if self.curves else 0

    @property
    def is_finished(self) -> bool:
        return self.iteration >= self.settings.iterations

    @property
    def best(self) -> Progress:
        """The test whose weights are kept: the last of those with the fewest steps."""
        return min(reversed(self.curves), key=lambda point: point.steps)


def parse_manifest(text: str | bytes, source: Path) -> Manifest:
    try:
        return Manifest.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["loc"] == ("format",):
            raise InputError(
                f"{source} has format {fault['input']}, but this version reads only format 1"
            ) from error
        where = ".".join(map(str, fault["loc"])) or "contents"
        raise InputError(f"{source}: {where}: {fault['msg']}") from error


def read_manifest(folder: Path) -> Manifest:
    try:
        return parse_manifest((folder / MANIFEST).read_bytes(), folder / MANIFEST)
    except OSError as error:
        raise InputError(
            f"{folder} is not a trained agent's folder ({MANIFEST}: {error.strerror})"
        ) from error


def read_tensors(path: Path) -> dict[str, Tensor]:
    try:
        return load_file(path)
    except (OSError, SafetensorError) as error:
        raise InputError(f"can't read {path}: {error}") from error


def write_manifest(folder: Path, manifest: Manifest) -> None:
    write_atomically(folder / MANIFEST, manifest.model_dump_json(indent=1).encode() + b"\n")


def write_atomically(path: Path, contents: bytes) -> None:
    """So that an interruption leaves the previous file whole."""
    partial = path.with_suffix(".partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise InputError(f"can't write to {path.parent}: {error.strerror}") from error
