import random

import pytest
import spot

from wayword_core.errors import Refused
from wayword_core.formula import (
    FALSE,
    TRUE,
    excused,
    holds_at_rest,
    is_standing_rule,
    normal_form,
    parse,
    progress,
    thinned,
    touching,
    with_clearance,
    without_retries,
)
from wayword_core.formula.entailment import entails

from random_formulas import random_formula, random_word, spot_accepts


def after(text, *steps, seconds=0.0):
    formula = parse(text)
    for labels in steps:
        formula = progress(formula, frozenset(labels), seconds)
    return formula


@pytest.mark.parametrize("seed", range(4))
def test_progression_agrees_with_spot(seed):
    rng = random.Random(seed)
    for _ in range(100):
        formula, (*prefix, last) = random_formula(rng), random_word(rng, rng.randrange(1, 7))
        remaining = formula
        for labels in prefix:
            remaining = progress(remaining, labels)
        assert holds_at_rest(remaining, last) == spot_accepts(formula, prefix, [last]), formula
        cycle = random_word(rng, 3)
        assert spot_accepts(remaining, [], cycle) == spot_accepts(formula, prefix, cycle), formula


def test_normal_form_and_entailment_agree_with_spot():
    rng = random.Random(5)
    formulas = [random_formula(rng, 2) for _ in range(80)]
    assert all(spot.are_equivalent(str(f), str(normal_form(f))) for f in formulas)
    normal = [*map(normal_form, formulas)]
    found = [(f, g) for f in normal for g in normal if f != g and entails(f, g)]
    assert len(found) > 30
    assert all(spot.contains(str(weaker), str(stronger)) for stronger, weaker in found)


def test_a_long_sequence_has_one_state_for_each_goal():
    text = "".join(f"F(p{n} & " for n in range(29)) + "F p29" + ")" * 29
    assert after(text, *([f"p{n}"] for n in range(29))) == parse("F p29")


@pytest.mark.parametrize(
    ("text", "steps", "remaining"),
    [
        ("F[0:2] a", ["", ""], "F[0:0] a"),
        ("F[0:2] a", ["", "", "a"], "true"),
        ("F[0:2] a", ["", "", ""], "false"),
        ("F[2:3] a", ["a", "a"], "F[0:1] a"),
        ("G[0:1] !a", ["", ""], "true"),
        ("F(G[0:2] a & F b)", ["a", "a", "a"], "F b"),
        ("F(G[0:2] a & F b)", ["a", "a", ""], "F(G[0:2] a & F b)"),
        ("!b U[0:5] a", ["b"], "false"),
    ],
)
def test_windows_age_by_the_second(text, steps, remaining):
    assert after(text, *steps, seconds=1.0) == parse(remaining)


def test_a_deadline_that_is_renewed_all_the_time_stays_small():
    assert len(after("F(a & F[0:30] b)", *["a"] * 500, seconds=0.05).args) == 2


def test_thinning_bounds_the_alternatives_and_keeps_the_oldest():
    remaining = parse("F(G[0:30] a & F[0:60] b)")
    for _ in range(400):
        remaining = thinned(progress(remaining, frozenset("a"), 0.05))
    assert len(remaining.args) == 7
    assert parse("F[0:40] b & G[0:10] a") in remaining.args


def test_too_many_alternatives_are_refused():
    with pytest.raises(Refused, match="alternatives"):
        after(" & ".join(f"(F a{n} | G b{n})" for n in range(20)), [f"b{n}" for n in range(20)])


@pytest.mark.parametrize(
    ("text", "bodily"),
    [
        ("F a & G !b", "b"),
        ("F(a & (!c U b))", "c"),
        ("G !(a | b)", "ab"),
        ("G(a -> G !b)", "b"),
        ("G(a -> F b)", ""),
        ("a U G !a", ""),
    ],
)
def test_only_prohibitions_bind_the_body(text, bodily):
    cleared = with_clearance(parse(text))
    assert cleared.places - parse(text).places == {touching(name) for name in bodily}
    assert with_clearance(cleared) == cleared


@pytest.mark.parametrize(
    ("text", "labels", "let_off"),
    [
        ("F a & G !b", "b", "b"),
        ("F a & G !b", "a", ""),
        ("G r", "", ""),
        ("G(a -> G !b)", "ab", "b"),
        ("G(a -> G !b)", "b", ""),
    ],
)
def test_a_forbidden_start_is_excused(text, labels, let_off):
    assert excused(parse(text), frozenset(labels)) == frozenset(let_off)


def test_retries_can_be_dropped_but_real_choices_stay():
    assert without_retries(after("F(a & F[0:30] b)", "a", seconds=1)) == parse("F[0:29] b")
    assert without_retries(parse("F a | F b")) == parse("F a | F b")
    assert (without_retries(TRUE), without_retries(FALSE)) == (TRUE, FALSE)


def test_a_rule_is_a_command_with_no_unconditional_goal():
    assert all(is_standing_rule(parse(t)) for t in ["G !a", "G r", "!b W a", "G(a -> F b)"])
    assert not any(is_standing_rule(parse(t)) for t in ["G F a", "!b U a", "F a & G !b", "F G a"])
