"""The instruction language: its sentences, what they mean, and the paper's splits."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from itertools import accumulate, pairwise, product

import numpy as np

from gridworld_sim.layout import COLOURS
from wayword_core.errors import InputError, Refused


class Subset(str, Enum):
    """The paper's languages. All have the comma sentences; two add those with their connector."""

    COMMA = "comma"
    BUT_FIRST = "but-first"
    BUT_BEFORE = "but-before"


Order = tuple[int, ...]  # indices into COLOURS, as they must be visited

TRAIN_SUBGOALS = range(1, 4)
TEST_SUBGOALS = range(4, 7)
MAX_LENGTH = 2000  # characters
_SUBGOALS = range(1, 101)  # of a drawn sentence, which then fits that length

# Where each connector moves the last clause to, among the others.
_POSITIONS = {Subset.BUT_FIRST: 0, Subset.BUT_BEFORE: -1}
_COLOUR = "|".join(COLOURS)
_CLAUSE = f"go to the (?:{_COLOUR})(?: object)?"
_SENTENCE = re.compile(rf"{_CLAUSE}(?:, {_CLAUSE})*(?:,? (but first|but before) {_CLAUSE})?\.?")
# The authors' shuffle of the 21 training orders, by initials; they hold out a prefix of it.
_SHUFFLED = "br bgb gbg rb bg brg g gb rgb gbr rg rbr rgr grb brb b grg rbg r gr bgr"


@dataclass(frozen=True)
class Instruction:
    """`subset` is the smallest one that has the sentence's connectors."""

    text: str
    order: Order
    subset: Subset

    @classmethod
    def saying(cls, order: Order, subset: Subset) -> "Instruction":
        """The sentence for an order that uses the subset's own connector, where there is room."""
        clauses = [f"go to the {COLOURS[colour]}" for colour in order]
        if subset is Subset.COMMA or len(order) == 1:
            return cls(", ".join(clauses).capitalize(), order, Subset.COMMA)
        moved = clauses.pop(0 if subset is Subset.BUT_FIRST else -2)
        text = f"{', '.join(clauses)} {subset.value.replace('-', ' ')} {moved}"
        return cls(text.capitalize(), order, subset)

    @classmethod
    def from_text(cls, text: str) -> "Instruction":
        """What the environment scores a sentence against; no agent uses it. Raises Refused."""
        text = " ".join(str(text).split())
        if len(text) > MAX_LENGTH:
            raise Refused(f"an instruction has at most {MAX_LENGTH} characters")
        if not (text.isascii() and (match := _SENTENCE.fullmatch(text.lower()))):
            raise Refused(
                "the gridworld can only score its own language, such as "
                '"Go to the red, go to the blue, but first go to the green"'
            )
        order = [COLOURS.index(name) for name in re.findall(_COLOUR, match[0])]
        subset = Subset(match[1].replace(" ", "-")) if match[1] else Subset.COMMA
        if subset is not Subset.COMMA:
            order.insert(_POSITIONS[subset], order.pop())
        for earlier, later in pairwise(order):
            if earlier == later:
                raise Refused(f"that would visit the {COLOURS[later]} twice in a row")
        return cls(text, tuple(order), subset)


def instructions(subset: Subset, subgoals: Iterable[int]) -> list[Instruction]:
    """Every sentence with these numbers of sub-goals; there are twice as many with each more."""
    turns = range(1, len(COLOURS))
    orders = (
        _order(steps)
        for count in subgoals
        for steps in product(range(len(COLOURS)), *[turns] * (count - 1))
    )
    sentences = (Instruction.saying(order, s) for order in orders for s in (Subset.COMMA, subset))
    return list(dict.fromkeys(sentences))


def random_instruction(
    subset: Subset, subgoals: int, generator: np.random.Generator
) -> Instruction:
    """One of `instructions(subset, [subgoals])`, uniformly, without listing them."""
    check_subgoals(subgoals)
    turns = generator.integers(1, len(COLOURS), subgoals - 1).tolist()
    order = _order([int(generator.integers(len(COLOURS))), *turns])
    return Instruction.saying(order, subset if generator.random() < 0.5 else Subset.COMMA)


def check_subgoals(count: int) -> None:
    if not isinstance(count, int) or count not in _SUBGOALS:
        raise InputError(f"a sentence has 1 to {_SUBGOALS[-1]} sub-goals, not {count}")


def training_split(subset: Subset, held_out: float) -> tuple[list[Instruction], list[Instruction]]:
    """The training sentences kept, and those of the share `held_out` of the visiting orders."""
    initials = [name[0] for name in COLOURS]
    orders = [tuple(map(initials.index, word)) for word in _SHUFFLED.split()]
    hidden = orders[: int(len(orders) * held_out)]
    sentences = instructions(subset, TRAIN_SUBGOALS)
    kept = [sentence for sentence in sentences if sentence.order not in hidden]
    return kept, [sentence for sentence in sentences if sentence.order in hidden]


def _order(steps: Iterable[int]) -> Order:
    """A first colour, then non-zero steps round the colours, so that none comes twice in a row."""
    return tuple(total % len(COLOURS) for total in accumulate(steps))
