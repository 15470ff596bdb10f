"""Our agent: the project's translator, a stricter formula, and the project's search."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapely

from gridworld_sim.agents.contract import Policy
from gridworld_sim.board import OFFSETS, Action
from gridworld_sim.language import Subset
from gridworld_sim.layout import COLOURS, PAPER_LAYOUT, Cell, Layout, Planes
from nl_translator_node.shapes import as_sequence
from nl_translator_node.translator import Translator
from rstl_planner_node.search.product import shortest_path
from rstl_planner_node.search.roadmap import LabelledGrid
from wayword_core.contracts import Intent
from wayword_core.errors import Failed, Infeasible, Refused
from wayword_core.formula import TRUE, Formula, all_of, place, until
from wayword_core.geometry import Pose
from wayword_core.world import Grid, Place, World

_LABELS = [frozenset[str](), *(frozenset({name}) for name in COLOURS)]


class LogicAgent:
    """Translates with the shipped model, or with the one in `model_dir`. Raises InputError."""

    subset: Subset | None = None
    held_out = 0.0

    def __init__(self, model_dir: Path | None = None) -> None:
        self._translator = Translator(_as_world(PAPER_LAYOUT), model_dir)  # it reads only names

    def accept(self, instruction: str, grid: Planes) -> Policy:
        meaning = self._translator.translate(instruction)
        order = as_sequence(meaning.formula)
        if meaning.intent is not Intent.MISSION or not order or not set(order) <= set(COLOURS):
            raise Refused(f'here I only visit objects in turn, and I read "{meaning.readback}"')
        layout = Layout.seen_in(grid)
        path = shortest_path(_labelled(layout), touching_nothing_else(order), layout.agent)
        if path is None:
            raise Infeasible("every way there touches another object")
        return _following(path)


def touching_nothing_else(order: Sequence[str]) -> Formula:
    """`F(a & F b)` as `(!b & !c) U (a & (!c U b))`. Raises Refused.

    A leg may touch the object that it starts on; a shortest one never comes back to it.
    """
    formula = TRUE
    for start, goal in reversed(list(pairwise(["", *order]))):
        if start == goal:
            raise Refused(f"I can't visit the {goal} twice in a row")
        clear = all_of(~place(name) for name in COLOURS if name not in (start, goal))
        formula = until(clear, place(goal) & formula)
    return formula


def _following(path: Sequence[Cell]) -> Policy:
    legs = pairwise(path)

    def policy(frames: Planes) -> Action:
        leg = next(legs, None)
        if leg is None:
            raise Failed("I have finished what I understood, but the episode goes on")
        (x, y), (next_x, next_y) = leg
        if not frames[-1, -1, x, y]:
            raise Failed("I am not where my plan says")
        return Action(OFFSETS.index((next_x - x, next_y - y)))

    return policy


def _labelled(layout: Layout) -> LabelledGrid:
    """Its rows are x and its columns y."""
    kinds = np.zeros((layout.size, layout.size), np.int32)
    for kind, cell in enumerate(layout.objects, 1):
        kinds[cell] = kind
    return LabelledGrid(kinds, _LABELS, neighbourhood=4)


def _as_world(layout: Layout) -> World:
    floor = Grid(np.zeros((layout.size, layout.size), np.int8), 1.0, Pose(0.0, 0.0))
    places = {
        name: Place(name, shapely.box(x, y, x + 1, y + 1), aliases=(f"{name} object",))
        for name, (x, y) in zip(COLOURS, layout.objects, strict=True)
    }
    return World(floor, places, Pose(layout.agent[0] + 0.5, layout.agent[1] + 0.5))
