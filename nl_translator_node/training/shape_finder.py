"""Finds the few shapes that a data set's formulas have, once their places are taken out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations

from nl_translator_node.shapes import filled, hole, renamed
from nl_translator_node.training.equivalence import canonical
from wayword_core.formula import Formula

_MOST_PERMUTED = 6  # places; with more, each order of naming them is a shape of its own


def with_holes(formula: Formula, named: Sequence[str]) -> tuple[Formula, list[str]]:
    """The formula with a hole for each of the `named` places that it uses, and those places."""
    parts = {name: _named_part(name, named) for name in formula.places}
    used = [name for name in dict.fromkeys(named) if name in parts.values()]
    holes = {
        name: name.removesuffix(part) + hole(used.index(part))
        for name, part in parts.items()
        if part
    }
    return renamed(formula, holes), used


def _named_part(proposition: str, named: Sequence[str]) -> str | None:
    """Itself, or else a place that it is built on, as `chair_in_hall` is on `hall`."""
    if proposition in named:
        return proposition
    return next((name for name in named if proposition.endswith(f"_{name}")), None)


class ShapeFinder:
    """Takes each formula with holes and its number of holes, repeats included.

    Formulas that differ only in the order of their holes share the commonest one as their shape.
    Shapes built from the same parts, such as patrols of two and of five places, form a family.
    """

    def __init__(self, formulas: Sequence[tuple[Formula, int]]) -> None:
        self.families: dict[str, dict[int, str]] = defaultdict(dict)
        self._orders: dict[str, list[tuple[int, ...]]] = defaultdict(list)
        self._family: dict[str, str] = {}
        kinds: dict[frozenset[tuple[str, str]], int] = {}
        for (shape, count), _ in Counter(formulas).most_common():
            if canonical(shape) in self._family:
                continue
            kind = kinds.setdefault(_parts(shape), len(kinds))
            names = (f"shape {kind}.{rank}" for rank in range(len(formulas)))
            family = next(name for name in names if count not in self.families[name])
            self.families[family][count] = str(shape)
            as_named = tuple(range(count))
            for order in permutations(as_named) if count <= _MOST_PERMUTED else [as_named]:
                key = canonical(filled(shape, [hole(number) for number in order]))
                self._family[key] = family
                self._orders[key].append(order)

    def explain(self, formula: Formula, used: Sequence[str]) -> tuple[str, list[list[str]]]:
        """The family, and the orders of the `used` places that turn its shape into `formula`."""
        key = canonical(formula)
        orders = self._orders[key]
        plain = orders[:1] if list(orders[0]) == sorted(orders[0]) else orders
        return self._family[key], [[used[number] for number in order] for order in plain]


def _parts(shape: Formula) -> frozenset[tuple[str, str]]:
    def label(node: Formula) -> str:
        return "hole" if node.name.startswith("#") else node.symbol

    return frozenset((node.symbol, label(arg)) for node in shape.walk() for arg in node.args)
