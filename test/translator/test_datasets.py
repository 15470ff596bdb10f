import pytest

from nl_translator_node.training.datasets import Example, read_examples, read_splits
from nl_translator_node.training.equivalence import equivalent
from wayword_core.errors import InputError
from wayword_core.formula import parse

EXPECTED = [Example("go to a, then b", parse("F(a & F b)")), Example("café", parse("c M X d"))]
ROWS = (
    '{"text": "go to a, then b", "formula": "F(a & F b)"}\n{"text": "café", "formula": "c M X d"}'
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("data.jsonl", ROWS),
        ("data.JSONL", "\ufeff" + ROWS.replace("\n", "\r\n\r\n")),
        ("data.csv", 'text,formula\n"go to a, then b",F(a & F b)\ncafé,c M X d\n'),
        (
            "data.csv",
            "\ufeffMy set\r\n\r\nFormula ; Text\r\nF(a & F b);go to a, then b\r\n;\r\nc M X d;café",
        ),
        ("data.tsv", "utterance\tltl_formula\ngo to a, then b\tF(a & F b)\ncafé\tc M X d\n"),
    ],
)
def test_files_read_alike_however_they_were_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert read_examples(tmp_path / name) == EXPECTED


@pytest.mark.parametrize(
    ("prefix", "infix"),
    [
        ("& U ! b a F b", "(!b U a) & F b"),
        ("G i a X G ! b", "G(a -> X G !b)"),
        ("F & | R Y F X", 'F(("R" | "Y") & F "X")'),
    ],
)
def test_the_prefix_notation_of_the_public_sets(tmp_path, write_jsonl, prefix, infix):
    path = write_jsonl(tmp_path / "data.jsonl", [("go", prefix)])
    assert read_examples(path)[0].formula == parse(infix)


def test_parallel_text_files(tmp_path):
    (tmp_path / "eng.txt").write_bytes("go to a, then b\r\ncafé\r\n\r\n".encode())
    (tmp_path / "ltl.txt").write_bytes(b"F ( a & F ( b ) )\nc M X d")
    assert read_splits(tmp_path) == (EXPECTED, EXPECTED)
    (tmp_path / "ltl.txt").write_bytes(b"F a")
    with pytest.raises(InputError, match=r"2 lines but .* has 1"):
        read_splits(tmp_path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("data.jsonl", b"", "no commands"),
        ("data.jsonl", b'{"text": "a", "formula": "F a"}\n{"text"', "line 2: expected one JSON"),
        ("data.jsonl", b'{"text": "a"}', '"formula" is missing'),
        ("data.jsonl", b'{"text": "a", "formula": "F("}', "line 1: expected a place"),
        ("data.csv", "text,formula\ncafé,F a".encode("cp1252"), "not UTF-8"),
        ("data.csv", b"go to a,F a", "no header row"),
        ("data.csv", b"text,formula\ngo to a, then b,F a", "line 2: too many fields"),
        ("data.jsonl", b'{"text": "a\\u0000", "formula": "F a"}', "control characters"),
        ("data.xlsx", b"", "expected a .jsonl"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message) as error:
        read_examples(tmp_path / name)
    assert name in str(error.value)


def test_without_a_validation_file_a_tenth_is_kept_back(tmp_path, write_jsonl):
    write_jsonl(tmp_path / "train.jsonl", [(f"go to p{n}", f"F p{n}") for n in range(300)])
    training, validation = read_splits(tmp_path)
    assert (len(training), len(validation), len({*training, *validation})) == (270, 30, 300)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("F a & (!b W a)", "!b U a", True),
        ("a M b", "b U (a & b)", True),
        ("G(a <-> X b)", "G(a -> X b)", False),
        ("F(a & F b)", "F(b & F a)", False),
        ('F[0:5] "3rd" & G !b', '!F b & F[0:5] "3rd"', True),
        ("F[0:5] a", "F[0:6] a", False),
    ],
)
def test_equivalence(one, other, same):
    assert equivalent(parse(one), parse(other)) is same
