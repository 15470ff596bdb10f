import random

import pytest
import spot

from wayword_core.formula import parse, read_back

from random_formulas import random_formula

NAMES = {"a": "lab", "b": "Ward 2", "c": "kitchen"}


@pytest.mark.parametrize(
    ("formula", "english"),
    [
        ("F a & F b", "go to the lab and Ward 2 in any order"),
        ("F(a | b)", "go to either the lab or Ward 2"),
        ("F(a & F b)", "go to the lab, then go to Ward 2"),
        ("F a & G !c", "go to the lab; keep out of the kitchen the whole time"),
        ("!c U (a & F b)", "go to the lab without entering the kitchen, then go to Ward 2"),
        ("F(a & (!c U b))", "go to the lab, then go to Ward 2 without entering the kitchen"),
        ("!c W a", "keep out of the kitchen until you have been to the lab"),
        ("c U a", "go to the lab while staying in the kitchen"),
        ("F G a", "go to the lab and stay there"),
        ("G(a -> G !c)", "once you have been to the lab, keep out of the kitchen for good"),
        ("G(a -> F c)", "whenever you are in the lab, go to the kitchen"),
        ("G(!a | F c)", "whenever you are in the lab, go to the kitchen"),
        ("G F a & G F c", "patrol the lab and the kitchen"),
        ("F[0:120] a", "go to the lab within 2 minutes"),
        ("F(G[0:10] a & F b)", "go to the lab and wait there for 10 seconds, then go to Ward 2"),
        (
            "F(G[0:5] a & F[0:9] c)",
            "go to the lab and wait there for 5 seconds, then (timed from arrival) go to the"
            " kitchen within 9 seconds",
        ),
        ("F(a & F here)", "go to the lab, then come back here"),
    ],
)
def test_the_table_of_meanings(formula, english):
    assert read_back(parse(formula), NAMES) == english


def test_formulas_that_read_alike_mean_the_same():
    rng, meanings = random.Random(0), {}
    for _ in range(4000):
        formula = random_formula(rng)
        first = meanings.setdefault(read_back(formula, NAMES), formula)
        assert first == formula or spot.are_equivalent(str(first), str(formula)), (first, formula)


def test_every_place_of_a_timed_formula_is_read_back():
    rng = random.Random(1)
    for _ in range(1000):
        formula = random_formula(rng, timed=True)
        assert all(NAMES[name] in read_back(formula, NAMES) for name in formula.places), formula
