"""Reads the corpus and expands its markup at random; `docs/training.md` describes the markup."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import NamedTuple

from wayword_core.errors import InputError

ROOT_FILE = "structure.txt"
_FOLDS = 30
_FEWEST_TO_HOLD_OUT = 40  # lines in a section
_SYNTAX = re.compile(r"(<[a-z_]+(?::[a-z]+[<>+]?)?>|\{\*\}|[(|)])")
_WEIGHT = re.compile(r"(\d+)\* ")
_DEFAULT_ROLES = {"avoiding": "avoid", "staying": "stay"} | {
    name: name for name in ("avoid", "stay", "patrol", "lift")
}


class _Reference(NamedTuple):
    section: str
    role: str


_Parts = list["str | _Reference | tuple[_Parts, ...] | None"]  # None is {*}; a tuple is a choice


class Line(NamedTuple):
    where: str
    text: str
    weight: int
    parts: _Parts

    def is_in(self, fold: int | None) -> bool:
        """The structure is needed whole, so only phrasings are ever held out."""
        is_phrasing = not self.where.startswith(ROOT_FILE)
        return is_phrasing and zlib.crc32(self.text.encode()) % _FOLDS == fold


def is_corpus(folder: Path) -> bool:
    return (folder / ROOT_FILE).is_file()


def read_sections(folder: Path) -> dict[str, list[Line]]:
    sections: dict[str, list[Line]] = defaultdict(list)
    for path in sorted(folder.glob("*.txt")):
        section = ""
        try:
            content = path.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise InputError(f"can't read {path} as UTF-8 text: {error}") from error
        for number, text in enumerate(map(str.strip, content.split("\n")), 1):
            where = f"{path.name}, line {number}"
            if text.startswith("=="):
                section = text[2:].strip()
            elif text and not text.startswith("#"):
                if not section:
                    raise InputError(f'{where}: a "== section" line must come first')
                weight = _WEIGHT.match(text)
                body = text[weight.end() :] if weight else text
                parts = _parse(iter(_SYNTAX.split(body)), nested=False)[0]
                sections[section].append(Line(where, body, int(weight[1]) if weight else 1, parts))
    return dict(sections)


def _parse(pieces: Iterator[str], nested: bool) -> tuple[_Parts, ...]:
    options: list[_Parts] = [[]]
    for piece in pieces:
        if piece == "(":
            inner = _parse(pieces, nested=True)
            options[-1] += [inner] if len(inner) > 1 else ["(", *inner[0], ")"]
        elif nested and piece == ")":
            break
        elif nested and piece == "|":
            options.append([])
        elif piece == "{*}":
            options[-1].append(None)
        elif piece.startswith("<") and _SYNTAX.fullmatch(piece):
            section, _, role = piece[1:-1].partition(":")
            options[-1].append(_Reference(section, role or _DEFAULT_ROLES.get(section, "go")))
        elif piece:
            options[-1].append(piece)
    return tuple(options)


class Grammar:
    """Draws on the lines outside `fold` or, with `held_out`, on those inside it."""

    def __init__(
        self,
        sections: dict[str, list[Line]],
        random: Random,
        fold: int | None = None,
        held_out: bool = False,
    ) -> None:
        self._random = random
        self._sections = {}
        for name, lines in sections.items():
            if len(lines) >= _FEWEST_TO_HOLD_OUT:
                lines = [line for line in lines if line.is_in(fold) == held_out] or lines
            self._sections[name] = lines, list(accumulate(line.weight for line in lines))

    def draw(self, section: str, role: str = "go") -> str:
        """A random line with every choice made. `role` is what its `{*}` stands for."""
        if section not in self._sections:
            raise InputError(f'the corpus refers to a section "{section}", which it lacks')
        lines, weights = self._sections[section]
        return self.expand(self._random.choices(lines, cum_weights=weights)[0].parts, role)

    def expand(self, parts: _Parts, role: str) -> str:
        text = ""
        for part in parts:
            if isinstance(part, str):
                text += part
            elif part is None:  # a section such as "*avoid" may make a list of it
                text += self.draw(f"*{role}") if f"*{role}" in self._sections else f"{{{role}}}"
            elif isinstance(part, _Reference):
                text += self.draw(*part)
            else:
                text += self.expand(self._random.choice(part), role)
        return text
