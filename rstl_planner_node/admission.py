"""The requests that the planner refuses before it starts looking."""

import math
from functools import lru_cache

from wayword_core.contracts import PlanRequest
from wayword_core.errors import Refused
from wayword_core.formula import HERE, Formula, Op, touched_place
from wayword_core.world import World

MAX_PLACES = 64
MAX_PARTS = 2000


def admit(request: PlanRequest, world: World) -> None:
    """Raise Refused unless the request can be planned in this world."""
    formula = request.formula
    if not all(map(math.isfinite, [*request.start, *(request.here or ())])):
        raise Refused("the robot's pose is not a finite number")
    if _parts(formula) > MAX_PARTS or len(formula.places) > MAX_PLACES:
        raise Refused(f"a formula may have up to {MAX_PLACES} places and {MAX_PARTS} parts")
    if any(node.op is Op.NEXT for node in formula.walk()):
        raise Refused("a continuous path has no next step, so I can't plan for X")
    if unknown := sorted({*map(touched_place, formula.places)} - {*world.places, HERE}):
        known = ", ".join(sorted(world.places)) or "none"
        raise Refused(f"I don't know {', '.join(unknown)}; the places are: {known}")


@lru_cache(maxsize=1 << 12)
def _parts(formula: Formula) -> int:
    """Once `<->` is written out, which repeats both of its sides."""
    return 1 + sum(map(_parts, formula.args)) * (2 if formula.op is Op.IFF else 1)
