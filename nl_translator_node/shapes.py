"""Formulas with holes, for a tagger that learnt from a data set and not from our corpus.

The start token's label names a family of shapes, and the other labels put the places in order.
"""

import re
from collections.abc import Mapping, Sequence

from nl_translator_node.roles import Role, insertion_point
from nl_translator_node.tokens import Token
from wayword_core.formula import TRUE, Formula, Op, eventually, place

SEQUENCE = "sequence"  # the one family that takes any number of places
_HOLE = re.compile(r"#(\d+)#")


def hole(number: int) -> str:
    """Stands for a proposition, or for part of one, as in `chair_in_#1#`."""
    return f"#{number}#"


def renamed(formula: Formula, names: Mapping[str, str]) -> Formula:
    if formula.op is Op.PLACE:
        return place(names.get(formula.name, formula.name))
    args = tuple(renamed(arg, names) for arg in formula.args)
    return Formula(formula.op, args, window=formula.window)


def filled(shape: Formula, places: Sequence[str]) -> Formula:
    names = {name: _HOLE.sub(lambda found: places[int(found[1])], name) for name in shape.places}
    return renamed(shape, names)


def sequence(places: Sequence[str]) -> Formula:
    formula = TRUE
    for name in reversed(places):
        formula = eventually(place(name) & formula)
    return formula


def as_sequence(formula: Formula) -> list[str] | None:
    """The places, in order, if the formula does nothing but visit them one after another."""
    order = [node.name for node in formula.walk() if node.op is Op.PLACE]
    return order if order and sequence(order) == formula else None


def in_order(places: Sequence[str], roles: Sequence[Role]) -> list[str]:
    """The places as ORDER_ROLES arrange them; those with the role NONE are left out."""
    order: list[str] = []
    previous = 0
    for name, role in zip(places, roles, strict=True):
        if role is not Role.NONE:
            previous = insertion_point(role, previous, len(order))
            order.insert(previous, name)
    return order


def with_repeats_marked(tokens: Sequence[Token]) -> list[Token]:
    """A place named again becomes a plain word, which says how long ago it was introduced."""
    seen: list[tuple[str, ...]] = []
    marked = []
    for token in tokens:
        if token.mention and token.mention.places in seen:
            age = len(seen) - seen.index(token.mention.places)
            token = Token(f"<again {min(age, 3)}>", token.said)
        elif token.mention:
            seen.append(token.mention.places)
        marked.append(token)
    return marked
