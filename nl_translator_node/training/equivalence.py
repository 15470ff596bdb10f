"""Whether two formulas mean the same."""

from functools import lru_cache

import spot

from wayword_core.formula import Formula, Op, place

_MOST_ATOMS = 12  # Spot's automata grow exponentially with these


def canonical(formula: Formula) -> str:
    """Text that is the same whatever the order of the operands of `&`, `|` and `<->`."""
    operands = [canonical(arg) for arg in formula.args]
    if formula.op in (Op.AND, Op.OR, Op.IFF):
        operands.sort()
    return f"{formula.symbol}({','.join(operands)})"


def equivalent(one: Formula, other: Formula) -> bool:
    """Spot's verdict. It never errs towards "yes".

    Spot can't read time bounds, so bounded parts must match as they are written, and so must
    formulas with more than twelve places.
    """
    if one == other or canonical(one) == canonical(other):
        return True
    atoms: dict[str, str] = {}
    texts = [str(_for_spot(formula, atoms)) for formula in (one, other)]
    return len(atoms) <= _MOST_ATOMS and _spot_equivalent(*texts)


def _for_spot(formula: Formula, atoms: dict[str, str]) -> Formula:
    if formula.op is Op.PLACE or formula.window:
        return place(atoms.setdefault(canonical(formula), f"p{len(atoms)}"))
    return Formula(formula.op, tuple(_for_spot(arg, atoms) for arg in formula.args))


@lru_cache(maxsize=65536)
def _spot_equivalent(one: str, other: str) -> bool:
    return bool(spot.are_equivalent(spot.formula(one), spot.formula(other)))
