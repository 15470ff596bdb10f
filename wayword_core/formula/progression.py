"""Formula progression: what remains of a formula after one more moment of a path.

Results are disjunctions of conjunctions of the formula's own parts, sorted and with entailed parts
dropped. An untimed formula therefore reaches finitely many results: the states of its automaton.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from wayword_core.errors import Refused
from wayword_core.formula.entailment import entails
from wayword_core.formula.normal import normal_form
from wayword_core.formula.tree import FALSE, TRUE, Formula, Op, Window, all_of, any_of

MAX_ALTERNATIVES = 512

_Clause = frozenset[Formula]
_Item = TypeVar("_Item")


def progress(formula: Formula, labels: frozenset[str], seconds: float = 0.0) -> Formula:
    """What must hold `seconds` from now, given that exactly `labels` hold until then.

    TRUE means that the formula is satisfied whatever follows, and FALSE that it is broken.
    """
    return _progressed(formula, labels & formula.places, seconds if formula.is_timed else 0.0)


def holds_at_rest(formula: Formula, labels: frozenset[str]) -> bool:
    """Whether staying for ever where exactly `labels` hold satisfies the formula."""
    return _at_rest(normal_form(formula), labels & formula.places)


@lru_cache(maxsize=1 << 14)
def _at_rest(formula: Formula, labels: frozenset[str]) -> bool:
    op = formula.op
    if not formula.args:
        return op is Op.TRUE or formula.name in labels
    values = [_at_rest(arg, labels) for arg in formula.args]
    opens_later = formula.bounds.low > 0
    if op is Op.NOT:
        return not values[0]
    if op in (Op.OR, Op.WEAK_UNTIL) or (op is Op.RELEASE and opens_later):
        return any(values)
    if op in (Op.AND, Op.STRONG_RELEASE) or (op is Op.UNTIL and opens_later):
        return all(values)
    return values[-1]


@lru_cache(maxsize=1 << 14)
def _progressed(formula: Formula, labels: frozenset[str], seconds: float) -> Formula:
    clauses = _clauses(_step(normal_form(formula), labels, seconds))
    return any_of(sorted((all_of(sorted(clause, key=str)) for clause in clauses), key=str))


def _step(formula: Formula, labels: frozenset[str], seconds: float) -> Formula:
    return _step_on_own_labels(formula, labels & formula.places, seconds * formula.is_timed)


@lru_cache(maxsize=1 << 14)
def _step_on_own_labels(formula: Formula, labels: frozenset[str], seconds: float) -> Formula:
    op = formula.op
    if not formula.is_temporal:
        return TRUE if _at_rest(formula, labels) else FALSE
    if op is Op.NEXT:
        return formula.args[0]
    now = [_step(arg, labels, seconds) for arg in formula.args]
    if op in (Op.AND, Op.OR):
        return all_of(now) if op is Op.AND else any_of(now)
    is_open = formula.bounds.low == 0 or formula.bounds.low < seconds
    later = _aged(formula, seconds)
    if op in (Op.EVENTUALLY, Op.UNTIL, Op.WEAK_UNTIL):
        goal = now[-1] if is_open else FALSE
        return goal | all_of([*now[:-1], later or FALSE])
    invariant = now[-1] if is_open else TRUE
    return invariant & any_of([*now[:-1], later or TRUE])


def _aged(formula: Formula, seconds: float) -> Formula | None:
    """The same operator with its window brought nearer, or None once the window has closed."""
    if formula.window is None:
        return formula
    low, high = (round(bound - seconds, 6) + 0.0 for bound in formula.window)  # no -0.0
    if high < 0:
        return None
    return Formula(formula.op, formula.args, window=Window(max(low, 0.0), high))


def _clauses(formula: Formula) -> list[_Clause]:
    """Disjunctive normal form, with temporal operators left whole."""
    if formula.op is Op.FALSE:
        return []
    if formula.op is Op.TRUE:
        return [frozenset()]
    if formula.op is Op.OR:
        return _weakest([clause for arg in formula.args for clause in _clauses(arg)])
    if formula.op is not Op.AND:
        return [frozenset({formula})]
    clauses: list[_Clause] = [frozenset()]
    for arg in formula.args:
        options = _clauses(arg)
        _limit(len(clauses) * len(options))
        clauses = [clause | option for clause in clauses for option in options]
    return _weakest([_strongest(clause) for clause in clauses])


def _strongest(clause: _Clause) -> _Clause:
    return frozenset(_pruned(sorted(clause, key=str), lambda part, other: entails(other, part)))


def _weakest(clauses: list[_Clause]) -> list[_Clause]:
    _limit(len(clauses))
    return _pruned(dict.fromkeys(clauses), _clause_entails)


def _clause_entails(stronger: _Clause, weaker: _Clause) -> bool:
    return all(any(entails(part, needed) for part in stronger) for needed in weaker - stronger)


def _pruned(items: Iterable[_Item], is_covered_by: Callable[[_Item, _Item], bool]) -> list[_Item]:
    kept: list[_Item] = []
    for item in items:
        if not any(is_covered_by(item, other) for other in kept):
            kept = [other for other in kept if not is_covered_by(other, item)] + [item]
    return kept


def _limit(alternatives: int) -> None:
    if alternatives > MAX_ALTERNATIVES:
        raise Refused(f"that leaves more than {MAX_ALTERNATIVES} alternatives open at once")
