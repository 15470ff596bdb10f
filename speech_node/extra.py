"""Speech's libraries are optional, so their absence is the user's to mend, not a crash."""

from collections.abc import Iterator
from contextlib import contextmanager

from wayword_core.errors import InputError


@contextmanager
def needing_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"speech needs {error.name} (in the checkout: pip install '.[speech]')"
        ) from error
