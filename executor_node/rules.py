"""The standing rules, each with its own progress."""

from dataclasses import dataclass

from executor_node.monitor import Monitor
from executor_node.rule_store import RuleStore, StoredRule
from wayword_core.errors import FormulaError, Infeasible, InputError, Refused
from wayword_core.formula import (
    HERE,
    TRUE,
    Formula,
    Op,
    all_of,
    any_of,
    normal_form,
    parse,
    read_back,
)
from wayword_core.geometry import Pose
from wayword_core.world import World

MAX_RULES = 200


@dataclass(eq=False)
class Rule:
    """One prohibition or duty. A `permanent` one comes from the world file."""

    text: str
    formula: Formula
    meaning: str
    monitor: Monitor
    permanent: bool = False

    def __str__(self) -> str:
        return f'"{self.meaning}"'


class Rulebook:
    def __init__(self, world: World, store: RuleStore | None = None) -> None:
        self.rules: list[Rule] = []
        self.unsaved = ""  # why the last change could not be stored
        self._world = world
        self._store = store
        self._orphans: list[StoredRule] = []
        for stored in store.load().rules if store else []:
            self._restore(stored)

    @property
    def problem(self) -> str:
        """Why nothing may move, if a stored rule can no longer be honoured."""
        if not self._orphans:
            return ""
        return (
            f"the standing rule {self._orphans[0].text!r} names a place that the world no longer"
            " has; restore the place, or say 'clear all rules'"
        )

    def add(self, text: str, formula: Formula, pose: Pose | None, permanent: bool = False) -> None:
        """Puts a rule into effect. Raises Infeasible if it can't be kept from `pose`."""
        if HERE in formula.places:
            raise Refused("a standing rule needs named places; it can't be about 'here'")
        if pose:
            self._require_keepable(formula, pose)
        parts = _parts(normal_form(formula))
        if len(self.rules) + len(parts) > MAX_RULES:
            raise Refused(f"I can't keep more than {MAX_RULES} standing rules")
        for part in parts:
            # Saying a rule again must not undo its progress, nor leave two to lift.
            twin = next((r for r in self.rules if r.formula == part == r.monitor.remaining), None)
            if twin:
                twin.permanent |= permanent
            else:
                self.rules.append(self._rule(text, part, part, permanent))
        if not permanent:
            self._save()

    def lift(self, formula: Formula) -> list[Rule]:
        """Removes and returns the rules that a formula names: all of them, or none."""
        lifted: list[Rule] = []
        for part in _parts(normal_form(formula)):
            named = [rule for rule in self.rules if _is_lifted_by(rule.formula, part)]
            if not named:
                meaning = read_back(part, self._world.names)
                raise Refused(f"there is no standing rule to {meaning} ({self.listing()})")
            lifted += named
        for rule in lifted:
            if rule.permanent:
                raise Refused(f"the rule {rule} is in the world file, and can't be lifted")
        self.rules = [rule for rule in self.rules if rule not in lifted]
        self._save()
        return lifted

    def clear(self) -> list[Rule]:
        """Removes and returns every rule but the permanent ones."""
        lifted = [rule for rule in self.rules if not rule.permanent]
        self.rules, self._orphans = [rule for rule in self.rules if rule.permanent], []
        self._save()
        return lifted

    def observe(self, pose: Pose, seconds: float, jumped: bool) -> tuple[list[Rule], list[Rule]]:
        """Advances every rule; returns those just broken, and those that have run their course."""
        before = [rule.monitor.remaining for rule in self.rules]
        broken = [rule for rule in self.rules if not rule.monitor.observe(pose, seconds, jumped)]
        for rule in broken:
            if rule.formula.is_timed and rule.formula.window is None:
                rule.monitor.remaining = rule.formula  # a missed deadline can't be made up
        advanced = any(
            rule.monitor.remaining != was and _shape(rule.monitor.remaining) != _shape(was)
            for rule, was in zip(self.rules, before, strict=True)
        )
        served = [rule for rule in self.rules if rule.monitor.remaining == TRUE]
        self.rules = [rule for rule in self.rules if rule not in served]
        if advanced:
            self._save()
        return broken, served

    def set_world(self, world: World) -> None:
        """Takes up places that were taught or forgotten. A rule is never dropped with its place."""
        stored = self._stored()
        self._world, self._orphans = world, []
        self.rules = [rule for rule in self.rules if rule.permanent]
        for rule in stored:
            self._restore(rule)

    def listing(self) -> str:
        if not self.rules:
            return "there are no standing rules"
        return "the standing rules are " + ", ".join(map(str, self.rules))

    def _require_keepable(self, formula: Formula, pose: Pose) -> None:
        if not Monitor(formula, self._world).observe(pose):
            meaning = read_back(formula, self._world.names)
            raise Infeasible(f"from where I stand now, I can't {meaning}")
        for rule in self.rules:
            alone, together = rule.monitor.remaining, rule.monitor.remaining & formula
            if Monitor(alone, self._world).observe(pose) > Monitor(together, self._world).observe(
                pose
            ):
                raise Infeasible(f"that conflicts with the standing rule {rule}")

    def _rule(self, text: str, formula: Formula, remaining: Formula, permanent: bool) -> Rule:
        meaning = read_back(formula, self._world.names)
        return Rule(text, formula, meaning, Monitor(remaining, self._world), permanent)

    def _restore(self, stored: StoredRule) -> None:
        try:
            formula, remaining = parse(stored.formula), parse(stored.remaining)
        except FormulaError as error:
            path = self._store.path if self._store else ""
            raise InputError(f"{path}: the rule {stored.text!r} is damaged: {error}") from error
        if (formula.places | remaining.places) <= self._world.places.keys():
            self.rules.append(self._rule(stored.text, formula, remaining, permanent=False))
        else:
            self._orphans.append(stored)

    def _stored(self) -> list[StoredRule]:
        return self._orphans + [
            StoredRule(text=r.text, formula=str(r.formula), remaining=str(r.monitor.remaining))
            for r in self.rules
            if not r.permanent
        ]

    def _save(self) -> None:
        if self._store is None:
            return
        try:
            with self._store.editing() as content:
                content.rules = self._stored()
            self.unsaved = ""
        except InputError as error:
            self.unsaved = f"the rules won't survive a restart: {error}"


def conjoined(goal: Formula, rules: list[Rule]) -> Formula:
    """A goal, together with what remains of the rules."""
    return all_of([goal, *(rule.monitor.remaining for rule in rules)])


def _shape(formula: Formula) -> list[tuple[Op, str]]:
    """All but the time bounds, which change too often to store."""
    return [(node.op, node.name) for node in formula.walk()]


def _parts(rule: Formula) -> list[Formula]:
    """A rule in normal form, as a conjunction of rules that can be lifted one by one."""
    if rule.op is Op.AND:
        return [part for arg in rule.args for part in _parts(arg)]
    if rule.op in (Op.ALWAYS, Op.WEAK_UNTIL):
        kept = _parts(rule.args[0])
        return [Formula(rule.op, (part, *rule.args[1:]), window=rule.window) for part in kept]
    if duty := _conditional_duty(rule):
        return [any_of(part if arg is duty else arg for arg in rule.args) for part in _parts(duty)]
    return [rule]


def _conditional_duty(formula: Formula) -> Formula | None:
    """The `q` of an implication `!p | q`."""
    duties = [arg for arg in formula.args if arg.is_temporal]
    return duties[0] if formula.op is Op.OR and len(duties) == 1 else None


def _is_lifted_by(rule: Formula, lifted: Formula) -> bool:
    """ "You may enter B again" lifts every rule that forbids B, whatever its conditions."""
    if rule == lifted:
        return True
    if rule.op in (Op.ALWAYS, Op.WEAK_UNTIL):
        is_plain = lifted.op is Op.ALWAYS and rule.args[0] == lifted.args[0]
        return is_plain or _is_lifted_by(rule.args[0], lifted)
    duty = _conditional_duty(rule)
    return duty is not None and _is_lifted_by(duty, lifted)
