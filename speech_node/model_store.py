"""Finds a Whisper model by name or folder, and converts it once into the user's cache."""

import hashlib
import os
import shutil
import tempfile
from pathlib import Path

from huggingface_hub import snapshot_download
from huggingface_hub.errors import LocalEntryNotFoundError

from wayword_core.errors import InputError

DEFAULT_MODEL = "openai/whisper-small.en"
_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
_FORMAT = 1  # raise it when the conversion changes


def converted_model(model: str) -> Path:
    """The folder that CTranslate2 can load. Raises InputError."""
    model = model or DEFAULT_MODEL
    try:
        source = _source(model)
        if missing := _missing(source):
            raise FileNotFoundError(f"{source} has no {missing[0]}")
        return _converted(source)
    except Exception as error:  # the hub, safetensors and tokenizers share no narrower base
        cause = f"{type(error).__name__}: {error}".splitlines()[0]
        raise InputError(f"can't load the speech model {model!r} ({cause})") from error


def _source(model: str) -> Path:
    folder = Path(model).expanduser()
    if folder.is_dir():
        return folder
    if folder.is_absolute() or model.startswith(".") or len(folder.parts) != 2:
        raise FileNotFoundError(f"it is neither a folder nor a name such as {DEFAULT_MODEL}")
    try:  # a robot is often offline, where asking the hub would only be a long wait
        folder = Path(snapshot_download(model, allow_patterns=[*_FILES], local_files_only=True))
        if not _missing(folder):
            return folder
    except LocalEntryNotFoundError:
        pass
    return Path(snapshot_download(model, allow_patterns=[*_FILES]))


def _missing(folder: Path) -> list[str]:
    return [name for name in _FILES if not (folder / name).is_file()]


def _converted(source: Path) -> Path:
    files = [(source / name).resolve() for name in _FILES]
    identity = [_FORMAT, *((str(f), f.stat().st_size, f.stat().st_mtime_ns) for f in files)]
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "wayword" / "speech"
    target = cache / hashlib.sha256(repr(identity).encode()).hexdigest()[:16]
    if target.is_dir():
        return target
    from speech_node.conversion import convert  # slow to import

    cache.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=cache))
    try:
        convert(source, draft)
        draft.rename(target)
    except OSError:
        if not target.is_dir():  # or else another process got there first
            raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return target
