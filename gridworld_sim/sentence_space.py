"""A text space that also works in Gymnasium's asynchronous vector environments.

They read shared memory once, and count on the result being a view of it. For a plain Text space it
is a copy, so every observation would hold the same nonsense.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from gymnasium.spaces import Text
from gymnasium.vector.utils import read_from_shared_memory


class SentenceSpace(Text):
    pass


class _LiveSentences(Sequence[str]):
    def __init__(self, read: Callable[[], tuple[str, ...]]) -> None:
        self._read = read

    def __getitem__(self, index: Any) -> Any:  # noqa: ANN401
        return self._read()[index]

    def __len__(self) -> int:
        return len(self._read())

    def __deepcopy__(self, _: object) -> tuple[str, ...]:
        return self._read()


@read_from_shared_memory.register(SentenceSpace)
def _view(space: SentenceSpace, shared_memory: object, n: int = 1) -> _LiveSentences:
    read: Callable[..., Any] = read_from_shared_memory.dispatch(Text)
    return _LiveSentences(partial(read, space, shared_memory, n))
