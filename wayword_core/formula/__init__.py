"""Temporal-logic formulas over places: the tree, its text, its progression and its read-back."""

from wayword_core.formula.normal import normal_form
from wayword_core.formula.parser import parse
from wayword_core.formula.progression import holds_at_rest, progress
from wayword_core.formula.prohibitions import excused, touched_place, touching, with_clearance
from wayword_core.formula.readback import read_back, the
from wayword_core.formula.shapes import is_standing_rule, thinned, without_retries
from wayword_core.formula.tree import (
    FALSE,
    HERE,
    TRUE,
    Formula,
    Op,
    Window,
    all_of,
    always,
    any_of,
    eventually,
    implies,
    place,
    until,
    weak_until,
)

__all__ = [
    "FALSE",
    "HERE",
    "TRUE",
    "Formula",
    "Op",
    "Window",
    "all_of",
    "always",
    "any_of",
    "eventually",
    "excused",
    "holds_at_rest",
    "implies",
    "is_standing_rule",
    "normal_form",
    "parse",
    "place",
    "progress",
    "read_back",
    "the",
    "thinned",
    "touched_place",
    "touching",
    "until",
    "weak_until",
    "with_clearance",
    "without_retries",
]
