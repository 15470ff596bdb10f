"""The composer, given true labels. Slots are the places p0, p1... from left to right."""

import re

import pytest

from nl_translator_node.composer.compose import compose
from nl_translator_node.training.equivalence import canonical
from nl_translator_node.training.markup import as_tagged, read_markup, slot_places
from wayword_core.errors import Refused
from wayword_core.formula import parse

PLACES = slot_places()


def meaning(markup):
    """Every duration is 10 s, and "=0" after a slot makes it p0 again."""
    tokens, labels, _ = as_tagged(read_markup(re.sub(r"=\d", "", markup)))
    slots = [index for index, token in enumerate(tokens) if token.mention or token.seconds]
    tokens = [token._replace(seconds=token.seconds and 10) for token in tokens]
    for index, same in zip(slots, re.findall(r"\}(?:=(\d))?", markup), strict=True):
        if same:
            mention = tokens[index].mention._replace(places=(f"p{same}",))
            tokens[index] = tokens[index]._replace(mention=mention)
    return compose(tokens, labels, PLACES)


@pytest.mark.parametrize(
    ("markup", "intent", "formula"),
    [
        ("{go} and {and} or {or}", "mission", "F p0 & F(p1 | p2)"),
        ("{go}, {go}, but first {first}", "mission", "F(p2 & F(p0 & F p1))"),
        ("{go}, {go}, but before {before}", "mission", "F(p0 & F(p2 & F p1))"),
        ("{go} but first {first} then {next}", "mission", "F(p1 & F(p2 & F p0))"),
        ("{go} via {via} and {via}, then {go}", "mission", "F(p1 & F(p2 & F(p0 & F p3)))"),
        ("{go} and {and}, then {go}", "mission", "F(p0 & F p2) & F(p1 & F p2)"),
        ("{go} and {and}, but {first}=1 first", "mission", "F(p1 & F p0)"),
        ("{go}, {go}=0, but before {before}", "mission", "F(p0 & F(p2 & F p0))"),
        ("{go}. before {go}=0, {before}", "mission", "F(p2 & F p0)"),
        ("{go} and stay in {stay}=0", "mission", "F G p0"),
        ("{go}, and until [then:until<] not {avoid}", "mission", "F p0 & (!p1 W p0)"),
        ("{go}. once at {go}=0, {go}", "mission", "F(p0 & F p2)"),
        ("{go}, {go}, {go}, before {ref}=1 {before}", "mission", "F(p0 & F(p4 & F(p1 & F p2)))"),
        ("{go} avoiding {avoid<}", "mission", "F p0 & G !p1"),
        ("{go} avoiding {avoid<}, then {go}", "mission", "!p1 U (p0 & F p2)"),
        ("{go}, then {go} avoiding {avoid<}", "mission", "F(p0 & (!p2 U p1))"),
        ("{go} then {go} via {via} not {avoid<}", "mission", "F(p0 & (!p3 U (p2 & (!p3 U p1))))"),
        ("avoid {avoid} or {avoid} until {until<}", "rule", "(!p0 W p2) & (!p1 W p2)"),
        ("avoid {avoid}, and keep off {avoid} until {until<}", "rule", "G !p0 & (!p1 W p2)"),
        ("{go}, keep off {avoid} until [then:until<]", "mission", "F p0 & (!p1 W p0)"),
        ("stay in {stay} until {until<}", "mission", "p0 U p1"),
        ("{go} via {via} and [stay:settle]", "mission", "F(p1 & F G p0)"),
        ("after {when>}, never {avoid}", "rule", "G(p0 -> G !p1)"),
        ("{go}, afterwards never {avoid+}", "mission", "F p0 & G(p0 -> G !p1)"),
        ("{reply} within {within<} whenever {when<}", "rule", "G(p1 -> F[0:10] p0)"),
        ("whenever {when>}, {reply} then {next}", "rule", "G(p0 -> F(p1 & F p2))"),
        ("patrol {patrol} and {patrol} not {avoid}", "mission", "G F p0 & G F p1 & G !p2"),
        ("{go} and {and} within {within<}", "mission", "F[0:10] p0 & F[0:10] p1"),
        ("wait {for>} at {go}, then {go}", "mission", "F(G[0:10] p0 & F p1)"),
        ("{go} then {go}, {each} at each", "mission", "F(G[0:10] p0 & F G[0:10] p1)"),
        ("wait {for<}, then {go}", "mission", "F(G[0:10] here & F p0)"),
        ("avoid {avoid} for {ban<}", "rule", "G[0:10] !p0"),
        ("{go} and come [back:back]", "mission", "F(p0 & F here)"),
        ("a [round:trip] trip to {go}", "mission", "F(p0 & F here)"),
        ("you may enter {lift} and {lift}", "lift", "G !p0 & G !p1"),
        ("you may leave {unstay}", "lift", "G p0"),
        ("[after that:extend] {go}", "extend", "F p0"),
    ],
)
def test_labels_compose(markup, intent, formula):
    result = meaning(markup)
    assert (result.intent.value, canonical(result.formula)) == (intent, canonical(parse(formula)))


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        ("{go} and avoid [the stairs:place]", '"stairs"'),
        ("{go} and [fetch my keys:action]", '"fetch my keys"'),
        ("{go} past {none}", "fits with the rest"),
        ("{go} until {until<}", "fits with the rest"),
        ("whenever {when>}", "fits with the rest"),
        ("whenever {when>}, {reply} and then {go}", "fits with the rest"),
        ("patrol {patrol} then {go}", "fits with the rest"),
        ("{go} and {and} and wait {for<}", "fits with the rest"),
        ("{go} and [stay:settle], then {go}", "how long to wait"),
        ("{go} via {via} within {within<}", "only one leg"),
        ("{go} avoiding {avoid}=0", "both to go to and to avoid"),
        ("you may enter {lift}, but avoid {avoid}", "command of its own"),
        ("come [back:back]", "name the place"),
        ("{go} and {and} and {and}, then " * 5 + "{go}", "too many steps"),
    ],
)
def test_nothing_is_dropped_or_guessed(markup, reason):
    with pytest.raises(Refused, match=reason):
        meaning(markup)
