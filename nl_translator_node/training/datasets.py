"""Reads commands and their formulas from JSON Lines, CSV, or parallel text files."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from nl_translator_node.places import names_from_propositions
from nl_translator_node.training.prefix import parse_prefix
from nl_translator_node.words import check_text
from wayword_core.errors import FormulaError, InputError, Refused
from wayword_core.formula import HERE, Formula, parse

_TABLES = (".jsonl", ".csv", ".tsv")
_TEXT_COLUMNS = ("text", "utterance")  # the second of each pair is Lang2LTL's
_FORMULA_COLUMNS = ("formula", "ltl_formula")
_VALIDATION_SHARE = 10  # one in so many, where no validation file is given
_FEWEST_TO_SPLIT = 200

_Row = tuple[str, object, object]  # where it is, its text, its formula


class Example(NamedTuple):
    text: str
    formula: Formula


def read_examples(path: Path) -> list[Example]:
    """A `.txt` file named `...eng...` goes with the one named `...ltl...`, line by line."""
    suffix = path.suffix.lower()
    if suffix not in (*_TABLES, ".txt"):
        raise InputError(f"{path}: expected a .jsonl, .csv, .tsv or .txt file")
    reader = {".jsonl": _json_rows, ".txt": _parallel_rows}.get(suffix, _csv_rows)
    examples = [_example(*row) for row in reader(path)]
    if not examples:
        raise InputError(f"{path} holds no commands")
    return examples


def read_splits(folder: Path) -> tuple[list[Example], list[Example]]:
    """The training and validation examples. A test file is never opened."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    path = _find(folder, "train")
    if path is None and (folder / "eng.txt").exists():
        path = folder / "eng.txt"
    if path is None:
        raise InputError(
            f"{folder} has no train.jsonl, train.csv, train.tsv, train.eng.txt or eng.txt"
        )
    training = read_examples(path)
    if validation := _find(folder, "validation"):
        return training, read_examples(validation)
    if len(training) < _FEWEST_TO_SPLIT:
        return training, training
    kept = [example for index, example in enumerate(training) if index % _VALIDATION_SHARE]
    return kept, training[::_VALIDATION_SHARE]


def place_names(examples: Iterable[Example]) -> dict[str, list[str]]:
    """The places of the whole set, which stand in for a world."""
    places = {name for example in examples for name in example.formula.places}
    return names_from_propositions(places - {HERE})


def _find(folder: Path, split: str) -> Path | None:
    paths = [folder / f"{split}{suffix}" for suffix in (*_TABLES, ".eng.txt")]
    found = [path for path in paths if path.exists()]
    if len(found) > 1:
        raise InputError(f"{folder} has both {found[0].name} and {found[1].name}; keep one")
    return found[0] if found else None


def _text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"can't read {path}: {error.strerror}") from error
    except UnicodeError as error:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8 ({error})") from error


def _json_rows(path: Path) -> Iterator[_Row]:
    for number, line in enumerate(_text_of(path).split("\n"), 1):
        if not line.strip():
            continue
        where = f"{path}, line {number}"
        try:
            row = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{where}: expected one JSON object per line ({error})") from error
        if not isinstance(row, dict):
            raise InputError(f'{where}: expected an object with "text" and "formula"')
        yield where, row.get("text"), row.get("formula")


def _csv_rows(path: Path) -> Iterator[_Row]:
    """The header row settles the delimiter; any title above it is passed over."""
    content = _text_of(path)
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(content), delimiter=delimiter, skipinitialspace=True)
        try:
            header = next((row for row in reader if None not in _columns(row)), None)
            rows = [(reader.line_num, row) for row in reader if any(map(str.strip, row))]
        except csv.Error as error:
            raise InputError(f"{path}, line {reader.line_num}: {error}") from error
        if header is None:
            continue
        for number, row in rows:
            where = f"{path}, line {number}"
            if any(map(str.strip, row[len(header) :])):
                raise InputError(f"{where}: too many fields; quote text that has a {delimiter!r}")
            cells: dict[int | None, str] = dict(enumerate(row))
            text, formula = (cells.get(column) for column in _columns(header))
            yield where, text, formula
        return
    raise InputError(f'{path}: no header row with the columns "text" and "formula"')


def _columns(row: Sequence[str]) -> list[int | None]:
    titles = [cell.strip().lower() for cell in row]
    return [
        next((titles.index(name) for name in names if name in titles), None)
        for names in (_TEXT_COLUMNS, _FORMULA_COLUMNS)
    ]


def _parallel_rows(path: Path) -> Iterator[_Row]:
    before, found, after = path.name.rpartition("eng")
    if not found:
        raise InputError(f"{path}: name the sentences ...eng.txt and their formulas ...ltl.txt")
    partner = path.with_name(f"{before}ltl{after}")
    texts, formulas = (_text_of(each).rstrip().split("\n") for each in (path, partner))
    if len(texts) != len(formulas):
        raise InputError(f"{path} has {len(texts)} lines but {partner} has {len(formulas)}")
    for number, (text, formula) in enumerate(zip(texts, formulas, strict=True), 1):
        if text.strip() or formula.strip():
            yield f"{path} and {partner.name}, line {number}", text, formula


def _example(where: str, text: object, formula: object) -> Example:
    if not isinstance(text, str) or not text.strip():
        raise InputError(f'{where}: "text" is missing or empty')
    if not isinstance(formula, str) or not formula.strip():
        raise InputError(f'{where}: "formula" is missing or empty')
    try:
        check_text(text)
        return Example(" ".join(text.split()), _parsed(formula.strip()))
    except Refused as error:
        raise InputError(f"{where}: {error}") from error


@lru_cache(maxsize=8192)
def _parsed(text: str) -> Formula:
    try:
        return parse(text)
    except FormulaError:
        if formula := parse_prefix(text):
            return formula
        raise
