"""Prohibitions and duties, with whatever triggers, ends or times them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from nl_translator_node.composer.itinerary import options
from nl_translator_node.composer.phrases import GOALS, Phrase, misplaced, nearest, words_between
from nl_translator_node.roles import Role
from nl_translator_node.tokens import Token
from wayword_core.formula import (
    Formula,
    Window,
    all_of,
    always,
    any_of,
    eventually,
    implies,
    until,
    weak_until,
)

LIFTS = {Role.LIFT_AVOID: Role.AVOID, Role.LIFT_STAY: Role.STAY, Role.LIFT_REPLY: Role.REPLY}
_SUBJECTS = frozenset({Role.AVOID, Role.AVOID_AFTERWARDS, Role.STAY, Role.REPLY})
_TRIGGERS = frozenset({Role.TRIGGERS_LAST, Role.TRIGGERS_NEXT})
_ENDS = frozenset({Role.ENDS_LAST, Role.ENDS_NEXT})
_BANS = frozenset({Role.BAN_OF_LAST, Role.BAN_OF_NEXT})
_AFTER_A_REPLY = frozenset({Role.NEXT, Role.DEADLINE_OF_LAST, Role.WAIT_AT_LAST})


@dataclass
class Rule:
    """`sequel` holds a reply's further goals, deadline and wait."""

    subject: Phrase
    trigger: Formula | None = None
    ends: list[Formula] = field(default_factory=list)
    span: Window | None = None
    sequel: list[Phrase] = field(default_factory=list)

    @property
    def is_plain(self) -> bool:
        return self.trigger is None and not self.ends and self.span is None

    @property
    def has_goal(self) -> bool:
        """ "Stay in the hall until you reach the lab" also sends the robot to the lab."""
        return self.subject.role is Role.STAY and bool(self.ends) and self.trigger is None

    def formula(self) -> Formula:
        subject = self.subject
        if subject.role is Role.REPLY:
            duty = self._reply()
        elif subject.role is Role.STAY:
            duty = self._kept(any_of(subject.spots))
        else:
            duty = all_of(self._kept(~option) for option in options(subject.spots))
        if self.trigger is None:
            return duty
        if self.trigger.places & any_of(subject.spots).places and subject.role is not Role.STAY:
            raise misplaced(subject)
        return always(implies(self.trigger, duty))

    def _kept(self, invariant: Formula) -> Formula:
        if not self.ends:
            return always(invariant, self.span)
        if self.span or any(end.places & invariant.places for end in self.ends):
            raise misplaced(self.subject)
        operator = until if self.subject.role is Role.STAY else weak_until
        return all_of(operator(invariant, end) for end in self.ends)

    def _reply(self) -> Formula:
        if self.trigger is None or self.ends or self.span:
            raise misplaced(self.subject)
        rest: list[Formula] = []
        deadline = wait = None
        for phrase in reversed([self.subject, *self.sequel]):
            if phrase.role is Role.DEADLINE_OF_LAST:
                deadline = Window(0, phrase.seconds)
            elif phrase.role is Role.WAIT_AT_LAST:
                wait = Window(0, phrase.seconds)
            else:
                stops = [always(spot, wait) if wait else spot for spot in phrase.spots]
                rest = [eventually(all_of([stop, *rest]), deadline) for stop in stops]
                deadline = wait = None
        return all_of(rest)


def find_rules(
    phrases: Sequence[Phrase], tokens: Sequence[Token]
) -> tuple[list[Rule], list[Phrase]]:
    """The rules, and the phrases that are no part of any."""
    rules = {phrase: Rule(phrase) for phrase in phrases if phrase.role in _SUBJECTS}
    others: list[Phrase] = []
    reply: Rule | None = None
    for index, phrase in enumerate(phrases):
        earlier, later = phrases[:index][::-1], phrases[index + 1 :]
        in_sentence = bool(earlier) and "." not in words_between(tokens, earlier[0], phrase)
        if phrase.role in _TRIGGERS | _ENDS | _BANS:
            # "Until then" points back at a goal, and may come before its subject or after it.
            leads = (
                not phrase.spots
                and phrase.role is Role.ENDS_LAST
                and not (earlier and earlier[0] in rules)
            )
            side = later if leads or phrase.role.value.endswith(">") else earlier
            _qualify(rules, phrase, side, earlier)
            if side is later:
                _check_scope(later, tokens)
        elif phrase.role is Role.AVOID_AFTERWARDS:
            rules[phrase].trigger = _last_goal(earlier, phrase)
        elif reply and phrase.role in _AFTER_A_REPLY:
            reply.sequel.append(phrase)
            continue
        elif reply and in_sentence and phrase.role in GOALS:
            raise misplaced(phrase)  # every time, or just once?
        elif phrase not in rules:
            others.append(phrase)
        reply = rules[phrase] if phrase.role is Role.REPLY else None
    return list(rules.values()), others


def _qualify(
    rules: dict[Phrase, Rule], phrase: Phrase, side: Sequence[Phrase], earlier: Sequence[Phrase]
) -> None:
    passable = _TRIGGERS | _ENDS | _BANS
    if phrase.role is Role.TRIGGERS_LAST:
        passable |= _AFTER_A_REPLY
    subject = next((other for other in side if other.role not in passable), None)
    if subject not in rules or subject is None:
        raise misplaced(phrase)
    rule = rules[subject]
    if phrase.role in _ENDS:
        rule.ends += phrase.spots or [_last_goal(earlier, phrase)]
    elif phrase.role in _BANS and rule.span is None:
        rule.span = Window(0, phrase.seconds)
    elif phrase.role in _TRIGGERS and rule.trigger is None and len(phrase.spots) == 1:
        rule.trigger = phrase.spots[0]
    else:
        raise misplaced(phrase)


def _check_scope(later: Sequence[Phrase], tokens: Sequence[Token]) -> None:
    """In "after A, avoid B and keep out of C", nothing says whether C waits for A too."""
    if len(later) > 1 and later[0].role is later[1].role:
        gap = words_between(tokens, later[0], later[1])
        is_qualified = len(later) > 2 and later[2].role in (Role.ENDS_LAST, Role.TRIGGERS_LAST)
        if "." not in gap and not is_qualified:
            raise misplaced(later[1])


def _last_goal(earlier: Sequence[Phrase], asking: Phrase) -> Formula:
    goal = nearest(earlier, GOALS - {Role.VIA}, asking)
    if goal.role not in (Role.GO, Role.THROUGH):
        raise misplaced(asking)  # the last named is not the last reached
    return goal.spots[0]
