"""Reads Spot's infix syntax, plus time bounds in seconds."""

import math
import re
from typing import NamedTuple

from wayword_core.errors import FormulaError
from wayword_core.formula.tree import (
    FALSE,
    MAX_DEPTH,
    TRUE,
    Formula,
    Op,
    Window,
    all_of,
    any_of,
    place,
)

MAX_LENGTH = 20_000  # characters

_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
# As in Spot, a leading F, G or X is an operator unless a digit follows: `GFa` is `G F a`.
_TOKEN = re.compile(
    rf"""(?P<window>\[\s*(?P<low>{_NUMBER})\s*:\s*(?P<high>{_NUMBER})?\s*\])
      | (?P<symbol><->|<=>|->|=>|<>|\[\]|&&?|\|\|?|[!~^()]|[FGX](?![0-9]|(?i:alse)\b)
                   |(?:[UWRMV]|xor|[01]|(?i:true|false))\b)
      | (?P<name>[^\W\d]\w*)
      | "(?P<quoted>(?:[^"\\]|\\.)+)"
      | (?P<stray>\S)""",
    re.VERBOSE,
)
_SPELLINGS = {
    "<=>": "<->",
    "=>": "->",
    "<>": "F",
    "[]": "G",
    "&&": "&",
    "||": "|",
    "~": "!",
    "^": "xor",
    "V": "R",
    "1": "true",
    "0": "false",
}
_CONSTANTS = {"true": TRUE, "false": FALSE}
_PREFIXES = ("!", "F", "G", "X")
_PRECEDENCE = {"->": 1, "<->": 1, "xor": 2, "|": 3, "&": 4, "U": 5, "W": 5, "R": 5, "M": 5}
_CONTEXT = 40  # characters shown on each side of a fault


class _Token(NamedTuple):
    kind: str
    text: str
    position: int
    window: Window | None = None


def parse(text: str) -> Formula:
    """The formula that `text` spells. Raises FormulaError, with a caret under the fault."""
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"the formula is longer than {MAX_LENGTH} characters")
    return _Parser(text).whole()


def _token(match: re.Match[str]) -> _Token:
    kind = match.lastgroup or "stray"
    text = match[kind]
    if kind == "window":
        window = Window(float(match["low"]), float(match["high"] or math.inf))
        return _Token(kind, text, match.start(), window)
    if kind == "quoted":
        return _Token("name", re.sub(r"\\(.)", r"\1", text), match.start())
    if kind == "symbol":
        text = _SPELLINGS.get(text, text)
    return _Token(kind, text, match.start())


class _Parser:
    """Precedence climbing. Temporal operators and implications group to the right."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = [*map(_token, _TOKEN.finditer(text)), _Token("end", "", len(text))][::-1]

    def whole(self) -> Formula:
        formula = self._expression(1, 0)
        if self._tokens[-1].kind != "end":
            raise self._fault("expected an operator or the end")
        return formula

    def _expression(self, loosest: int, depth: int) -> Formula:
        left = self._operand(depth)
        while _PRECEDENCE.get(symbol := self._symbol(), 0) >= loosest:
            self._tokens.pop()
            level = _PRECEDENCE[symbol]
            if symbol in ("&", "|"):
                left = self._chain(left, symbol, depth + 1)
            elif symbol == "xor":
                left = ~Formula(Op.IFF, (left, self._expression(level + 1, depth + 1)))
            else:
                window = self._window()
                left = Formula(Op(symbol), (left, self._expression(level, depth + 1)), "", window)
        return left

    def _chain(self, first: Formula, symbol: str, depth: int) -> Formula:
        parts = [first, self._expression(_PRECEDENCE[symbol] + 1, depth)]
        while self._symbol() == symbol:
            self._tokens.pop()
            parts.append(self._expression(_PRECEDENCE[symbol] + 1, depth))
        return all_of(parts) if symbol == "&" else any_of(parts)

    def _operand(self, depth: int) -> Formula:
        if depth > 2 * MAX_DEPTH:  # brackets count here, but not in the tree
            raise self._fault(f"the formula is nested more than {MAX_DEPTH} deep")
        symbol = self._symbol()
        if self._tokens[-1].kind == "name":
            return place(self._tokens.pop().text)
        if symbol.lower() in _CONSTANTS:
            return _CONSTANTS[self._tokens.pop().text.lower()]
        if symbol in _PREFIXES:
            self._tokens.pop()
            window = self._window()
            return Formula(Op(symbol), (self._operand(depth + 1),), window=window)
        if symbol != "(":
            raise self._fault("expected a place, an operator such as F, or '('")
        self._tokens.pop()
        inner = self._expression(1, depth + 1)
        if self._symbol() != ")":
            raise self._fault("expected ')'")
        self._tokens.pop()
        return inner

    def _symbol(self) -> str:
        return self._tokens[-1].text if self._tokens[-1].kind == "symbol" else ""

    def _window(self) -> Window | None:
        if self._tokens[-1][:2] == ("stray", "["):
            raise self._fault("a time bound looks like [0:30] or [5:], in seconds")
        return self._tokens.pop().window if self._tokens[-1].kind == "window" else None

    def _fault(self, problem: str) -> FormulaError:
        position = self._tokens[-1].position
        first = max(0, position - _CONTEXT)
        excerpt = self._text[first : position + _CONTEXT]
        shown = "".join(character if character.isprintable() else " " for character in excerpt)
        caret = " " * (position - first) + "^"
        return FormulaError(f"{problem} at character {position + 1}:\n{shown}\n{caret}")
