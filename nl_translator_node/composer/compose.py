"""The whole meaning of a tagged command."""

from collections.abc import Sequence

from nl_translator_node.composer.itinerary import Itinerary, options
from nl_translator_node.composer.objections import NOT_A_COMMAND, raise_objection
from nl_translator_node.composer.phrases import Phrase, find_phrases, misplaced
from nl_translator_node.composer.rules import LIFTS, Rule, find_rules
from nl_translator_node.places import PlaceMatcher
from nl_translator_node.reading import Meaning
from nl_translator_node.roles import Role
from nl_translator_node.tokens import Token
from wayword_core.contracts import Intent
from wayword_core.errors import Refused
from wayword_core.formula import HERE, Formula, all_of, always, eventually

_ROLES = {role.value: role for role in Role}
_MIXED_LIFT = "lifting a rule takes a command of its own; give the rest afterwards"


def compose(tokens: Sequence[Token], labels: Sequence[str], places: PlaceMatcher) -> Meaning:
    """`labels` are values of Role, one per token. Raises Refused unless every part is used."""
    roles = [_ROLES[label] for label in labels]
    raise_objection(tokens, roles, places)
    phrases = find_phrases(tokens, roles, places)
    if not any(phrase.spots or phrase.seconds for phrase in phrases):
        raise Refused(NOT_A_COMMAND)
    extends = roles[0] is Role.EXTEND
    lifted = [phrase for phrase in phrases if phrase.role in LIFTS]
    for phrase in lifted:
        phrase.role = LIFTS[phrase.role]
    _settle_at_last_goal(phrases)
    rules, others = find_rules(phrases, tokens)
    if lifted:
        if others or extends or len(rules) > len(lifted):
            raise Refused(_MIXED_LIFT)
        return Meaning(all_of(rule.formula() for rule in rules), Intent.LIFT)

    patrols = [phrase for phrase in others if phrase.role is Role.PATROL]
    _check_patrol_comes_last(others, patrols)
    itinerary = Itinerary([phrase for phrase in others if phrase not in patrols], tokens)
    if patrols and itinerary.ends_at_rest:
        raise misplaced(patrols[0])
    rounds = [spot for phrase in patrols for spot in phrase.spots]
    goals = itinerary.spots + rounds
    _check_starting_point(itinerary, phrases, extends)
    _check_consistent(goals, rules)
    formula = all_of(
        [
            itinerary.formula(is_all=not patrols),
            *(always(eventually(spot)) for spot in rounds),
            *(rule.formula() for rule in rules),
        ]
    )
    is_mission = goals or any(rule.has_goal for rule in rules)
    return Meaning(
        formula, Intent.EXTEND if extends else Intent.MISSION if is_mission else Intent.RULE
    )


def _settle_at_last_goal(phrases: Sequence[Phrase]) -> None:
    """ "Go to the lab and stay in the lab" starts staying on arrival."""
    goals = [phrase.spots for phrase in phrases if phrase.role is Role.GO]
    if phrases[-1].role is Role.STAY and [phrases[-1].spots] == goals[-1:]:
        phrases[-1].role = Role.SETTLE


def _check_patrol_comes_last(phrases: Sequence[Phrase], patrols: Sequence[Phrase]) -> None:
    """A patrol never ends, so nothing can follow it, time it or limit one leg of it."""
    for phrase in phrases[phrases.index(patrols[0]) :] if patrols else ():
        if phrase.role not in (Role.PATROL, Role.FIRST):
            raise misplaced(phrase)


def _check_starting_point(itinerary: Itinerary, phrases: Sequence[Phrase], extends: bool) -> None:
    if not itinerary.spots or itinerary.spots[0].name != HERE:
        return
    opens_with_wait = phrases[0].role is Role.WAIT_AT_LAST
    if opens_with_wait and extends:
        raise Refused("I need to know where to wait")
    if not opens_with_wait and not extends:
        raise Refused("I don't know where that is; name the place to come to")


def _check_consistent(goals: Sequence[Formula], rules: Sequence[Rule]) -> None:
    """A goal that is also forbidden more likely means a misreading than an impossible wish."""
    for rule in rules:
        if rule.is_plain and rule.subject.role is Role.AVOID:
            if set(options(rule.subject.spots)) & set(goals):
                raise Refused(f'that tells me both to go to and to avoid "{rule.subject.said}"')
        elif rule.is_plain and rule.subject.spots == goals[-1:]:
            raise misplaced(rule.subject)
