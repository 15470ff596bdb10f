"""The decorator that compiles a function with numba and keeps the result on disk."""

import hashlib
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])
_PACKAGE = Path(__file__).parent
_FAST_MATH = {"contract", "arcp", "nsz"}  # infinities keep their meaning


def kernel(function: _Function) -> _Function:
    """Compile on first call. Kernels release the GIL, so a node stays responsive meanwhile."""
    folder = _cache_folder()
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        compile_ = numba.njit(
            cache=folder is not None, nogil=True, fastmath=_FAST_MATH, error_model="numpy"
        )
        return cast(_Function, compile_(function))
    finally:
        numba.config.CACHE_DIR = theirs


def inline(function: _Function) -> _Function:
    """A helper for kernels' inner loops, where a real call would cost more than its body."""
    return cast(_Function, numba.njit(inline="always")(function))


@cache
def _cache_folder() -> Path | None:
    """The first writable home for this version of the kernels."""
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    homes = [numba.config.CACHE_DIR, _PACKAGE / "__pycache__", Path(user_cache, "wayword")]
    for home in filter(None, homes):
        folder = Path(home, f"kernels-{_fingerprint()}")
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            continue
        if os.access(folder, os.W_OK):
            return folder
    return None


def _fingerprint() -> str:
    """Numba notices a change to a kernel's own file, but not to those that it calls into."""
    sources = (path.read_bytes() for path in sorted(_PACKAGE.rglob("*.py")))
    shared = b"".join(source for source in sources if b"\n@inline" in source)
    return hashlib.sha256(shared).hexdigest()[:12]
