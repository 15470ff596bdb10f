"""The automaton: its states are what remains of a formula, found by progression when needed."""

from collections.abc import Sequence
from typing import NamedTuple

from wayword_core.formula import FALSE, TRUE, Formula, Op, all_of, holds_at_rest, progress

Labels = frozenset[str]


class State(NamedTuple):
    """`debt` is what a patrol owes on this lap. `excused` labels count as false until left."""

    formula: Formula
    debt: Formula = TRUE
    excused: Labels = frozenset()

    @property
    def is_dead(self) -> bool:
        return FALSE in (self.formula, self.debt)

    def after(self, labels: Labels, seconds: float = 0.0) -> "State":
        """What remains once `labels` have held for a while."""
        counted = labels - self.excused
        debt = self.debt if self.debt is TRUE else progress(self.debt, counted, seconds)
        return State(progress(self.formula, counted, seconds), debt, self.excused & labels)

    def after_each(self, letters: Sequence[Labels]) -> list["State"]:
        """`after` for each letter, for a state that `after` itself gave."""
        if self.excused or self.formula.is_timed:
            return [self.after(letter) for letter in letters]
        owed = [TRUE] * len(letters) if self.debt is TRUE else _progress_each(self.debt, letters)
        return [*map(State, _progress_each(self.formula, letters), owed)]

    def may_rest(self, labels: Labels) -> bool:
        """Whether staying for ever where `labels` hold completes the mission."""
        parts = self.formula.operands_of(Op.AND)  # singly, since states have most in common
        return not self.excused and all(holds_at_rest(part, labels) for part in parts)


def _progress_each(formula: Formula, letters: Sequence[Labels]) -> list[Formula]:
    """Most letters only complete or break some conjuncts, which needs no new normal form."""
    parts, found = formula.operands_of(Op.AND), []
    for letter in letters:
        results = [progress(part, letter) for part in parts]
        changed = [new for new, old in zip(results, parts, strict=True) if new != old]
        if FALSE in changed or not changed:
            found.append(FALSE if changed else formula)
        elif len(parts) == 1 or all(new == TRUE for new in changed):
            found.append(results[0] if len(parts) == 1 else all_of(results))
        else:
            found.append(progress(formula, letter))
    return found
