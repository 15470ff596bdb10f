"""A formula's meaning in English. It is made from the tree alone, never from what was said."""

import re
from collections.abc import Mapping

from wayword_core.formula.normal import normal_form
from wayword_core.formula.tree import HERE, Formula, Op, Window, all_of

# "Lab 2", "ward B", "Dr. Li's office" and "The Forum" read wrongly after "the".
_TAKES_NO_ARTICLE = re.compile(r".*\d|.* \w|(?i:the|my|our) .*|[A-Z].*['\u2019]s\b.*")


def read_back(formula: Formula, names: Mapping[str, str]) -> str:
    """An imperative phrase, such as "go to the lab, then go to the office".

    `names` gives each proposition's name. Brackets appear where scope would otherwise be unclear.
    """
    return _Reader(names).order(formula, from_the_start=True)


def the(name: str) -> str:
    """A place's name as it stands in a sentence."""
    if name == HERE:
        return "the starting point"
    return name if _TAKES_NO_ARTICLE.fullmatch(name) else f"the {name}"


def _listed(parts: list[str], conjunction: str) -> str:
    return f"{', '.join(parts[:-1])} {conjunction} {parts[-1]}" if len(parts) > 1 else parts[0]


def _duration(seconds: float) -> str:
    count, unit = (seconds / 60, "minute") if seconds % 60 == 0 < seconds else (seconds, "second")
    return f"{round(count, 2):g} {unit}{'' if count == 1 else 's'}"


def _when(window: Window | None) -> str:
    """The window of something that must happen once."""
    if window is None:
        return ""
    if window.low == 0:
        return f" within {_duration(window.high)}"
    if window.high == Window().high:
        return f" after at least {_duration(window.low)}"
    return f" between {_duration(window.low)} and {_duration(window.high)} from then"


def _how_long(window: Window) -> str:
    """The window of something that must be kept up."""
    if window.low == 0:
        return f" for {_duration(window.high)}"
    if window.high == Window().high:
        return f" once {_duration(window.low)} have passed"
    return _when(window)


def _is_visit(formula: Formula) -> bool:
    return (
        formula.op is Op.EVENTUALLY and formula.window is None and not formula.args[0].is_temporal
    )


def _is_patrol(formula: Formula) -> bool:
    return formula.op is Op.ALWAYS and formula.window is None and _is_visit(formula.args[0])


def _is_standing(formula: Formula) -> bool:
    return formula.op is Op.ALWAYS and formula.window is None and not formula.args[0].is_temporal


class _Reader:
    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = names

    def order(self, formula: Formula, from_the_start: bool = False) -> str:
        op, args = formula.op, formula.args
        if op in (Op.TRUE, Op.FALSE):
            return "do nothing" if op is Op.TRUE else "do the impossible"
        if not formula.is_temporal:
            return f"be {self._position(formula)} already"
        if op is Op.AND:
            return self._conjunction(args, from_the_start)
        if op is Op.OR:
            return "either " + ", or ".join(map(self._bracketed, args))
        if op is Op.EVENTUALLY:
            return self._arrival(args[0], _when(formula.window))
        if op is Op.ALWAYS:
            return self._always(formula)
        if op is Op.UNTIL and not args[0].is_temporal:
            return self._arrival(args[1], _when(formula.window) + self._on_the_way(args[0]))
        if op is Op.WEAK_UNTIL and not (args[0].is_temporal or args[1].is_temporal):
            return f"{self._keep(args[0])} until you {self._have_been(args[1])}"
        if op is Op.IMPLIES and not args[0].is_temporal:
            return f"if you are {self._position(args[0])}, {self._bracketed(args[1])}"
        if op in (Op.NOT, Op.IMPLIES, Op.IFF):
            return self.order(normal_form(formula), from_the_start)
        return self._literally(formula)

    def _conjunction(self, args: tuple[Formula, ...], from_the_start: bool) -> str:
        visits = [self._spot(arg.args[0]) for arg in args if _is_visit(arg)]
        patrols = [self._spot(arg.args[0].args[0]) for arg in args if _is_patrol(arg)]
        standing = [arg.args[0] for arg in args if _is_standing(arg)]
        others = [
            arg for arg in args if not (_is_visit(arg) or _is_patrol(arg) or _is_standing(arg))
        ]
        goals = []
        if visits:
            goals.append(f"go to {_listed(visits, 'and')}" + " in any order" * (len(visits) > 1))
        if patrols:
            goals.append(f"patrol {_listed(patrols, 'and')}")
        alone = len(goals) + len(others) == 1
        goals += [self.order(arg) if alone else self._bracketed(arg) for arg in others]
        if not standing:
            return ", and ".join(goals)
        kept = self._keep(all_of(standing))
        if not goals:
            return f"{kept} from then on" if not from_the_start else kept
        if from_the_start:
            return f"{', and '.join(goals)}; {kept} the whole time"
        return f"{kept} from then on, and {', and '.join(goals)}"

    def _arrival(self, goal: Formula, manner: str) -> str:
        """Reaching a moment at which `goal` holds. `manner` is about the way there."""
        parts = goal.operands_of(Op.AND)
        spots = [part for part in parts if not part.is_temporal]
        stays = [part for part in parts if self._is_stay(part, spots)][:1]
        rest = [part for part in parts if part.is_temporal and part not in stays]
        if not spots and not stays:
            return f"at some point{manner}, {self._bracketed(goal)}"
        spot = all_of(spots) if spots else stays[0].args[0]
        phrase = ("come back here" if spot.name == HERE else f"go to {self._spot(spot)}") + manner
        for stay in stays:
            phrase += (
                f" and wait there{_how_long(stay.window)}" if stay.window else " and stay there"
            )
        then = (
            "then (timed from arrival)" if stays and any(part.window for part in rest) else "then"
        )
        return f"{phrase}, {then} {self.order(all_of(rest))}" if rest else phrase

    @staticmethod
    def _is_stay(part: Formula, spots: list[Formula]) -> bool:
        if part.op is not Op.ALWAYS or part.bounds.low > 0 or part.args[0].is_temporal:
            return False
        return part.args[0] == all_of(spots) if spots else part.args[0].op is not Op.NOT

    def _always(self, formula: Formula) -> str:
        body = formula.args[0]
        span = _how_long(formula.window) if formula.window else ""
        if not body.is_temporal:
            return self._keep(body) + span
        if _is_patrol(formula):
            return f"keep coming back to {self._spot(body.args[0])}"
        if body.op is Op.OR:  # an implication, as progression leaves it
            unless = all_of(normal_form(~arg) for arg in body.args if not arg.is_temporal)
            duties = [arg for arg in body.args if arg.is_temporal]
            if len(duties) == 1:
                body = Formula(Op.IMPLIES, (unless, duties[0]))
        if body.op is not Op.IMPLIES or body.args[0].is_temporal:
            return f"again and again{span}, {self.order(body)}"
        trigger, duty = body.args
        if _is_standing(duty) and not span:
            return f"once you {self._have_been(trigger)}, {self.order(duty)} for good"
        return f"whenever you are {self._position(trigger)}{span}, {self.order(duty)}"

    def _literally(self, formula: Formula) -> str:
        operands = [f"({self.order(arg)})" for arg in formula.args]
        patterns = {
            Op.NEXT: "at the next step, {0}",
            Op.UNTIL: "keep up {0} until, as must happen{when}, you {1}",
            Op.WEAK_UNTIL: "keep up {0} unless and until you {1}",
            Op.RELEASE: "keep up {1}{when} unless and until you also {0}",
            Op.STRONG_RELEASE: "keep up {1} until, as must happen, you also {0}",
        }
        return patterns[formula.op].format(*operands, when=_when(formula.window))

    def _bracketed(self, formula: Formula) -> str:
        phrase = self.order(formula)
        return f"({phrase})" if "," in phrase else phrase

    def _on_the_way(self, invariant: Formula) -> str:
        avoided = self._avoided(invariant)
        if avoided:
            return f" without entering {_listed(avoided, 'or')}"
        return f" while staying {self._position(invariant)}"

    def _keep(self, invariant: Formula) -> str:
        avoided = self._avoided(invariant)
        if avoided:
            return f"keep out of {_listed(avoided, 'and')}"
        return f"stay {self._position(invariant)}"

    def _avoided(self, invariant: Formula) -> list[str]:
        """The places, if the invariant does nothing but forbid some."""
        parts = normal_form(invariant).operands_of(Op.AND)
        if any(part.op is not Op.NOT for part in parts):
            return []
        return [self._name(part.args[0]) for part in parts]

    def _have_been(self, condition: Formula) -> str:
        return f"have been to {self._spot(condition)}"

    def _spot(self, condition: Formula) -> str:
        options = condition.operands_of(Op.OR)
        if all(option.op is Op.PLACE for option in options):
            return "either " * (len(options) > 1) + _listed([*map(self._name, options)], "or")
        return f"a spot {self._position(condition)}"

    def _position(self, condition: Formula) -> str:
        condition = normal_form(condition)
        op, args = condition.op, condition.args
        if op is Op.PLACE:
            return f"in {self._name(condition)}"
        if op is Op.NOT:
            return f"outside {self._name(args[0])}"
        if not args:
            return "anywhere" if op is Op.TRUE else "nowhere"
        parts = [
            f"({self._position(arg)})" if len(arg.args) > 1 else self._position(arg) for arg in args
        ]
        return _listed(parts, "and" if op is Op.AND else "or")

    def _name(self, proposition: Formula) -> str:
        return the(self._names.get(proposition.name, proposition.name.replace("_", " ")))
