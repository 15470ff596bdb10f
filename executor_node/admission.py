"""What a formula must be for the executor to take it on."""

from wayword_core.contracts import Intent, Translation
from wayword_core.errors import Refused
from wayword_core.formula import HERE, Formula, Op, is_standing_rule, parse, read_back
from wayword_core.world import World


def translation_of_formula(text: str, world: World) -> Translation:
    """What an expert's formula means. Raises Refused."""
    formula = parse(text)
    require_drivable(formula, world)
    intent = Intent.RULE if is_standing_rule(formula) else Intent.MISSION
    return Translation(text, formula, intent, read_back(formula, world.names), 1.0)


def require_drivable(formula: Formula, world: World) -> None:
    """Raises Refused. Ask again after any wait: a place can be forgotten at any time."""
    if unknown := sorted(formula.places - world.places.keys() - {HERE}):
        known = ", ".join(sorted(world.places)[:20]) or "none"
        raise Refused(f"there is no place called {unknown[0]!r} (I know {known})")
    if any(node.op is Op.NEXT for node in formula.walk()):
        raise Refused("'X' means the next step, and a continuous path has none")
