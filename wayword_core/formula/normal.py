"""Negation normal form."""

from functools import lru_cache

from wayword_core.formula.tree import Formula, Op, all_of, any_of, implies

_DUALS = {
    Op.TRUE: Op.FALSE,
    Op.AND: Op.OR,
    Op.NEXT: Op.NEXT,
    Op.EVENTUALLY: Op.ALWAYS,
    Op.UNTIL: Op.RELEASE,
    Op.WEAK_UNTIL: Op.STRONG_RELEASE,
}
_DUALS |= {dual: op for op, dual in _DUALS.items()}


def normal_form(formula: Formula) -> Formula:
    """The same meaning without `->` or `<->`, and with `!` only directly on places."""
    return _pushed_down(formula, False)


def rebuilt(op: Op, args: list[Formula], like: Formula) -> Formula:
    """A node with the window of `like`; conjunctions and disjunctions are flattened."""
    if op in (Op.AND, Op.OR):
        return all_of(args) if op is Op.AND else any_of(args)
    return Formula(op, tuple(args), like.name, like.window)


@lru_cache(maxsize=1 << 14)
def _pushed_down(formula: Formula, negated: bool) -> Formula:
    op, args = formula.op, formula.args
    if op is Op.PLACE:
        return ~formula if negated else formula
    if op is Op.NOT:
        return _pushed_down(args[0], not negated)
    if op is Op.IMPLIES:
        return _pushed_down(~args[0] | args[1], negated)
    if op is Op.IFF:
        return _pushed_down(implies(*args) & implies(*reversed(args)), negated)
    operands = [_pushed_down(arg, negated) for arg in args]
    return rebuilt(_DUALS[op] if negated else op, operands, formula)
