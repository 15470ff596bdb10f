"""What a trained model keeps on disk. Nothing in a folder is ever run as code."""

from enum import Enum
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from safetensors import SafetensorError
from safetensors.numpy import load_file

from wayword_core.errors import InputError

DATA = Path(__file__).parent / "data"
SHIPPED_MODEL = DATA / "model"
MANIFEST = "model.json"
WEIGHTS = "weights.safetensors"
GRAPH = "graph.onnx"


class Kind(str, Enum):
    BIGRU = "bigru"
    GOPALAN = "gopalan"
    CHEN = "chen"
    WAYWORD = "wayword"


class Shapes(BaseModel):
    """What a `wayword` model learnt from a data set's formulas; see `shapes.py`."""

    model_config = ConfigDict(extra="forbid")

    families: dict[str, dict[int, str]]  # label -> number of places -> formula with holes
    aliases: dict[str, list[str]]  # proposition -> what the data also call it
    never_named: list[str]  # propositions that sentences don't spell out
    repeats_count: bool  # whether naming a place again means visiting it again


class Manifest(BaseModel):
    """`model.json`. `words` are numbered by position; `usage` is occurrences per command."""

    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = 1
    kind: Kind
    words: list[str]
    threshold: float = Field(default=0.5, ge=0, le=1)
    length: int = Field(default=0, ge=0, le=4096)  # of the published models' padded sequences
    labels: list[str] = []
    usage: dict[str, float] = {}
    shapes: Shapes | None = None


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        return Manifest.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError) as error:
        raise InputError(f"{folder} is not a model folder: {error}") from error
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["loc"] == ("format",):
            raise InputError(
                f"{path} has format {fault['input']}; this version reads format 1. Train it again."
            ) from error
        raise InputError(f"{path}: {' '.join(map(str, fault['loc']))}: {fault['msg']}") from error


def write_manifest(folder: Path, manifest: Manifest) -> None:
    (folder / MANIFEST).write_text(manifest.model_dump_json() + "\n", encoding="utf-8")


def read_weights(folder: Path) -> dict[str, NDArray[np.float32]]:
    try:
        stored = load_file(folder / WEIGHTS)
    except (OSError, SafetensorError) as error:
        raise InputError(f"can't read {folder / WEIGHTS}: {error}") from error
    return {name: array.astype(np.float32) for name, array in stored.items()}
