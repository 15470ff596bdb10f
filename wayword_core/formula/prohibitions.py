"""The two ways in which a prohibition is more than its formula.

It binds the whole body, not just the centre; and a robot that starts inside is allowed to leave.
"""

from functools import lru_cache

from wayword_core.formula.normal import normal_form, rebuilt
from wayword_core.formula.progression import progress
from wayword_core.formula.tree import FALSE, Formula, Op, place

_TOUCHING = "touching "  # no place's proposition has a space


def touching(proposition: str) -> str:
    """The proposition that holds while any part of the body overlaps the place."""
    return _TOUCHING + proposition


def touched_place(proposition: str) -> str:
    """The place behind a proposition, whether or not it is a `touching` one."""
    return proposition.removeprefix(_TOUCHING)


@lru_cache(maxsize=256)
def with_clearance(formula: Formula) -> Formula:
    """The normal form, with each prohibition `!p` strengthened to `!p & !touching(p)`.

    A prohibition is a `!p` that must be kept up, as in `G !p` or `!p U q`. A mere condition, such
    as the one hidden in `G(p -> F q)`, stays a matter of the centre.
    """
    return _cleared(normal_form(formula), False, frozenset())


def excused(formula: Formula, labels: frozenset[str]) -> frozenset[str]:
    """The labels that a robot starting in a forbidden place is let off, until it first leaves each.

    Empty if the start breaks nothing, or breaks something that leaving can't mend.
    """
    if progress(formula, labels) != FALSE:
        return frozenset()
    bodily = with_clearance(formula).places
    let_off = frozenset(label for label in labels if touching(touched_place(label)) in bodily)
    if progress(formula, labels - let_off) == FALSE:
        return frozenset()
    for label in sorted(let_off):
        if progress(formula, labels - let_off | {label}) != FALSE:
            let_off -= {label}
    return let_off


@lru_cache(maxsize=1 << 12)
def _cleared(formula: Formula, kept_up: bool, handed_over: frozenset[str]) -> Formula:
    """`handed_over` places must hold just before or after, so the body can't be clear of them."""
    op, args = formula.op, formula.args
    if op is Op.NOT:
        name = touched_place(args[0].name)
        return formula & ~place(touching(name)) if kept_up and name not in handed_over else formula
    if op in (Op.UNTIL, Op.WEAK_UNTIL, Op.RELEASE, Op.STRONG_RELEASE):
        left_is_kept_up = op in (Op.UNTIL, Op.WEAK_UNTIL)
        left = _cleared(args[0], left_is_kept_up, handed_over | _held_now(args[1]))
        right = _cleared(args[1], not left_is_kept_up, handed_over | _held_now(args[0]))
        return rebuilt(op, [left, right], formula)
    kept_up = op is Op.ALWAYS or (op is Op.AND and kept_up)
    handed_over = frozenset() if op is Op.EVENTUALLY else handed_over
    return rebuilt(op, [_cleared(arg, kept_up, handed_over) for arg in args], formula)


def _held_now(formula: Formula) -> frozenset[str]:
    if formula.op in (Op.AND, Op.OR):
        return frozenset().union(*map(_held_now, formula.args))
    return formula.places if formula.op is Op.PLACE else frozenset()
