import pickle
import random

import pytest
import spot

from wayword_core.errors import FormulaError
from wayword_core.formula import Window, always, eventually, parse, place, until

from random_formulas import random_formula

DESIGN_TABLE = [
    "F a & F b",
    "F(a | b)",
    "F(a & F b)",
    "F a & G !b",
    "!c U (a & F b)",
    "F(a & (!c U b))",
    "!b W a",
    "F G a",
    "G(a -> G !b)",
    "G F a & G F b",
    "F[0:30] a",
    "F(G[0:10] a & F b)",
    "G[2.5:] a",
    'F "3rd_floor" & G !"true"',
]


@pytest.mark.parametrize("text", DESIGN_TABLE)
def test_text_is_printed_as_it_was_written(text):
    assert str(parse(text)) == text


def test_builders_make_the_same_tree_as_the_parser():
    a, b = place("a"), place("b")
    assert eventually(a, Window(0, 30)) & always(~b) == parse("F[0:30] a & G !b")
    assert until(~a, b) | a == parse("!a U b | a")


@pytest.mark.parametrize(
    "text",
    [
        "a & b | c & !a",
        "a -> b -> c",
        "a <-> b | c",
        "a U b U c",
        "a U b & c W a",
        "!a U F b R c",
        "GFa & FGb",
        "a xor b & c",
        "[] <> a && (b || ~c)",
        "a M b V c",
        "X a => XXb",
        "F(False | a) & 1",
        "Fridge",
        "F2",
    ],
)
def test_grouping_and_spellings_agree_with_spot(text):
    assert spot.are_equivalent(spot.formula(text), spot.formula(str(parse(text))))


def test_random_formulas_survive_printing():
    rng = random.Random(0)
    for _ in range(300):
        once = parse(str(random_formula(rng, 4, timed=True)))
        assert parse(str(once)) == once == pickle.loads(pickle.dumps(once))


@pytest.mark.parametrize("name", ['say "hi"', "back\\slash", "F", "xor", "厨房", "a b", "$x]"])
def test_any_name_stays_a_name(name):
    assert parse(str(eventually(place(name)))).places == {name}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "expected a place"),
        ("F(a & b", "expected '\\)'"),
        ("a b", "expected an operator"),
        ("F[0,30] a", "a time bound looks like"),
        ("F[30:5] a", "must run forwards"),
        ("F[1e999:] a", "must run forwards"),
        ("a W[0:5] b", "takes no time bound"),
        ("(" * 5000 + "a", "nested more than"),
        ("F " * 200 + "a", "nested more than"),
        ("a & " * 10_000, "longer than"),
    ],
)
def test_faults_are_named(text, cause):
    with pytest.raises(FormulaError, match=cause):
        parse(text)


def test_a_caret_points_at_the_fault():
    with pytest.raises(FormulaError) as caught:
        parse("F a & & b")
    assert str(caught.value).splitlines()[1:] == ["F a & & b", "      ^"]


def test_junk_is_either_a_formula_or_a_formula_error():
    rng = random.Random(1)
    pieces = [*'ab FGUWX()!&|[]:"\\\x00é.', "->", "<->", "1", "0", "[0:2]", "true"]
    parsed = 0
    for _ in range(5000):
        try:
            formula = parse("".join(rng.choices(pieces, k=rng.randrange(9))))
        except FormulaError:
            continue
        parsed += 1
        assert parse(str(formula)) == formula
    assert parsed > 50
