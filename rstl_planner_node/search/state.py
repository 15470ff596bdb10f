"""The automaton: its states are what remains of a formula, found by progression when needed."""

from typing import NamedTuple

from wayword_core.formula import FALSE, TRUE, Formula, holds_at_rest, progress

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

    def may_rest(self, labels: Labels) -> bool:
        """Whether staying for ever where `labels` hold completes the mission."""
        return not self.excused and holds_at_rest(self.formula, labels)
