"""The syntax tree of a formula, the builders that compose one, and its text."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from wayword_core.errors import FormulaError

HERE = "here"  # the proposition for where the robot stood when it was told
MAX_DEPTH = 128  # a sequence of 60 places fits, and no recursion nears Python's limit


class Op(str, Enum):
    """A node's kind. An operator's value is its symbol in Spot's syntax."""

    TRUE = "true"
    FALSE = "false"
    PLACE = "place"
    NOT = "!"
    AND = "&"
    OR = "|"
    IMPLIES = "->"
    IFF = "<->"
    NEXT = "X"
    EVENTUALLY = "F"
    ALWAYS = "G"
    UNTIL = "U"
    WEAK_UNTIL = "W"
    RELEASE = "R"
    STRONG_RELEASE = "M"


_LEAVES = frozenset({Op.TRUE, Op.FALSE, Op.PLACE})
_UNARY = frozenset({Op.NOT, Op.NEXT, Op.EVENTUALLY, Op.ALWAYS})
_VARIADIC = frozenset({Op.AND, Op.OR})
_TIMED = frozenset({Op.EVENTUALLY, Op.ALWAYS, Op.UNTIL, Op.RELEASE})
_TEMPORAL = _TIMED | {Op.NEXT, Op.WEAK_UNTIL, Op.STRONG_RELEASE}
_NEEDS_NO_QUOTES = re.compile(r"(?!(?:true|false|xor)\Z)[a-z_][a-z0-9_]*")


class Window(NamedTuple):
    """A closed time bound, in seconds from now."""

    low: float = 0.0
    high: float = math.inf

    def __str__(self) -> str:
        high = "" if self.high == math.inf else f"{self.high:.12g}"
        return f"[{self.low:.12g}:{high}]"


UNBOUNDED = Window()


@dataclass(frozen=True, repr=False)
class Formula:
    """An immutable node. Compose with `&`, `|`, `~` and the builders below; `str` gives its text.

    `name` is a place's proposition. `window` is None unless the operator is bounded in time.
    """

    _hash: int = field(init=False)  # first, so that unequal trees differ at once
    op: Op
    args: tuple[Formula, ...] = ()
    name: str = ""
    window: Window | None = None
    depth: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        if self.window == UNBOUNDED:
            object.__setattr__(self, "window", None)
        object.__setattr__(self, "depth", 1 + max((arg.depth for arg in self.args), default=0))
        object.__setattr__(self, "_hash", hash((self.op, self.args, self.name, self.window)))
        self._validate()

    def _validate(self) -> None:
        count = len(self.args)
        arity = 0 if self.op in _LEAVES else 1 if self.op in _UNARY else 2
        if count != arity and not (self.op in _VARIADIC and count > arity):
            raise FormulaError(f"'{self.op.value}' can't take {count} operands")
        if (self.op is Op.PLACE) != bool(self.name):
            raise FormulaError("every place needs a name, and only a place may have one")
        if self.depth > MAX_DEPTH:
            raise FormulaError(f"the formula is nested more than {MAX_DEPTH} deep")
        if self.window is None:
            return
        if self.op not in _TIMED:
            raise FormulaError(f"'{self.op.value}' takes no time bound")
        if not (0 <= self.window.low <= self.window.high and self.window.low < math.inf):
            raise FormulaError(f"the time bound {self.window} must run forwards from 0 or later")

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type[Formula], tuple[object, ...]]:
        # String hashes differ between processes, so the cached one must not travel.
        return Formula, (self.op, self.args, self.name, self.window)

    def __and__(self, other: Formula) -> Formula:
        return all_of((self, other))

    def __or__(self, other: Formula) -> Formula:
        return any_of((self, other))

    def __invert__(self) -> Formula:
        return Formula(Op.NOT, (self,))

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Formula({self._text!r})"

    @property
    def bounds(self) -> Window:
        """The window, or all of the future where there is none."""
        return self.window or UNBOUNDED

    @property
    def symbol(self) -> str:
        """This node's own text, without its operands."""
        if self.op is not Op.PLACE:
            return f"{self.op.value}{self.window or ''}"
        if _NEEDS_NO_QUOTES.fullmatch(self.name):
            return self.name
        return '"' + re.sub(r'(["\\])', r"\\\1", self.name) + '"'

    @cached_property
    def places(self) -> frozenset[str]:
        """Every proposition in the formula."""
        own = frozenset({self.name} if self.op is Op.PLACE else ())
        return own.union(*(arg.places for arg in self.args))

    @cached_property
    def is_temporal(self) -> bool:
        """Whether the formula speaks of anything but the present."""
        return self.op in _TEMPORAL or any(arg.is_temporal for arg in self.args)

    @cached_property
    def is_timed(self) -> bool:
        """Whether any operator is bounded in seconds."""
        return self.window is not None or any(arg.is_timed for arg in self.args)

    def operands_of(self, op: Op) -> tuple[Formula, ...]:
        """The formula read as a conjunction or disjunction, perhaps of itself alone."""
        return self.args if self.op is op else (self,)

    def walk(self) -> Iterator[Formula]:
        """Every node, parents first, left to right."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.args))

    @cached_property
    def _text(self) -> str:
        operands = [f"({arg})" if len(arg.args) > 1 else str(arg) for arg in self.args]
        if len(operands) != 1:
            return f" {self.symbol} ".join(operands) or self.symbol
        gap = "" if self.op is Op.NOT or operands[0].startswith("(") else " "
        return self.symbol + gap + operands[0]


TRUE = Formula(Op.TRUE)
FALSE = Formula(Op.FALSE)


def place(name: str) -> Formula:
    """Holds while the robot's centre is in the place with this proposition."""
    return Formula(Op.PLACE, name=name)


def all_of(formulas: Iterable[Formula]) -> Formula:
    """The conjunction, flattened, in order and without repeats; `true` of nothing."""
    return _joined(Op.AND, formulas, neutral=TRUE, absorbing=FALSE)


def any_of(formulas: Iterable[Formula]) -> Formula:
    """The disjunction, flattened, in order and without repeats; `false` of nothing."""
    return _joined(Op.OR, formulas, neutral=FALSE, absorbing=TRUE)


def implies(condition: Formula, consequence: Formula) -> Formula:
    return Formula(Op.IMPLIES, (condition, consequence))


def eventually(goal: Formula, window: Window | None = None) -> Formula:
    """`goal` holds at some moment of the window."""
    return Formula(Op.EVENTUALLY, (goal,), window=window)


def always(invariant: Formula, window: Window | None = None) -> Formula:
    """`invariant` holds at every moment of the window."""
    return Formula(Op.ALWAYS, (invariant,), window=window)


def until(invariant: Formula, goal: Formula, window: Window | None = None) -> Formula:
    """`goal` holds at some moment of the window, and `invariant` from now until just before."""
    return Formula(Op.UNTIL, (invariant, goal), window=window)


def weak_until(invariant: Formula, release: Formula) -> Formula:
    """`invariant` holds until `release` does, or for ever."""
    return Formula(Op.WEAK_UNTIL, (invariant, release))


def _joined(op: Op, formulas: Iterable[Formula], neutral: Formula, absorbing: Formula) -> Formula:
    parts = dict.fromkeys(part for formula in formulas for part in formula.operands_of(op))
    if absorbing in parts:
        return absorbing
    parts.pop(neutral, None)
    return Formula(op, tuple(parts)) if len(parts) > 1 else next(iter(parts), neutral)
