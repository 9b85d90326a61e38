"""Reading test files: analogies in sections, or pairs of words with ratings."""

import csv
import os
import re
from itertools import compress
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from lexloom.errors import InputError, warn
from lexloom.rules import READING_RULES, checked

_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d{1,2})?")
_DELIMITERS, _SAMPLE_LINES = "\t;,", 200
_UNTIDY = ' "\N{NO-BREAK SPACE}'


class Analogies(NamedTuple):
    sections: list[tuple[str, int]]
    """Each one's name, and the number of its first question."""
    words: list[str]
    """Four for each question: a is to b as c is to d."""


class Pairs(NamedTuple):
    ratings: list[float]
    words: list[str]
    """Two for each pair."""


Row = tuple[int, list[str]]
_FORMS = {
    Analogies: "four words",
    Pairs: "two words and a rating",
    None: "four words, or two words and then a rating",
}


def read_test(
    path: str | os.PathLike[str],
    kind: type[Analogies | Pairs] | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
) -> Analogies | Pairs:
    """With no `kind`, a file holds pairs if it has no sections and most of its rows a rating."""
    from lexloom.text.files import read_lines  # loads the decompressors and chardet

    checked({"encoding": encoding}, READING_RULES)
    path = Path(path).expanduser()
    rows = _rows(path, read_lines(path, encoding), delimiter)
    expected = _FORMS[kind]
    if kind is None:
        rated = sum(_rating_column(cells) > 0 for _, cells in rows)
        sections = any(cells[0].startswith(":") for _, cells in rows)
        kind = Pairs if 2 * rated >= len(rows) and not sections else Analogies
    test, bad = _pairs(rows) if kind is Pairs else _analogies(rows)
    if len(test.words) <= len(bad):
        raise InputError(f"Hardly a line of {path} holds {expected}, as a test file's lines do.")
    if bad:
        warn(
            f"Skipped {len(bad):,} lines of {path} that do not hold {_FORMS[kind]}, "
            f"from line {bad[0]} on."
        )
    return test


def _rows(path: Path, lines: list[str], delimiter: str | None) -> list[Row]:
    """The line number and the cells of each line that is neither blank nor a comment."""
    numbers = [number for number, line in enumerate(lines, 1) if line and line[0] != "#"]
    lines = [lines[number - 1] for number in numbers]
    sample = list(filter(str.strip, lines[:_SAMPLE_LINES]))
    marks = (mark for mark in _DELIMITERS if 2 * sum(mark in line for line in sample) > len(sample))
    delimiter = delimiter or next(marks, " ")
    text = "\n".join(lines)
    # Most files are clean, and splitting alone is several times quicker than tidying each cell.
    if delimiter == " " or (delimiter == "\t" and not any(sign in text for sign in _UNTIDY)):
        rows = list(map(str.split, lines))
    else:
        try:
            found = (next(csv.reader([line], delimiter=delimiter)) for line in lines)
            rows = [list(filter(None, map(str.strip, cells))) for cells in found]
        except (csv.Error, TypeError) as error:
            raise InputError(f"{path} cannot be read as a table: {error}.") from error
    return list(compress(zip(numbers, rows, strict=True), rows))


def _analogies(rows: list[Row]) -> tuple[Analogies, list[int]]:
    test, bad = Analogies([], []), []
    for number, cells in rows:
        if cells[0][0] == ":" and (cells[0] == ":" or len(cells) != 4):
            test.sections.append((" ".join(cells).lstrip(": "), len(test.words) // 4))
        elif len(cells) == 4:
            test.words.extend(cells)
        else:
            bad.append(number)
    if not test.sections or test.sections[0][1]:
        test.sections.insert(0, ("unnamed", 0))
    return test, bad


def _pairs(rows: list[Row]) -> tuple[Pairs, list[int]]:
    """The rating is the first number after the words, in the column where most rows have it."""
    test, bad = Pairs([], []), list[int]()
    layouts = [(len(cells), _rating_column(cells)) for _, cells in rows[:_SAMPLE_LINES]]
    rated = [(size, column) for size, column in layouts if column]
    if not rated:
        return test, bad
    size, column = mode(rated)
    # Titles end at the first row of full width, which is a header unless it has a rating.
    first = next(i for i, (width, _) in enumerate(layouts) if width == size)
    for number, cells in rows[first + (layouts[first] != (size, column)) :]:
        if len(cells) == size and _NUMBER.fullmatch(cells[column]):
            test.ratings.append(float(cells[column].replace(",", ".")))
            test.words.extend(cells[:2])
        else:
            bad.append(number)
    return test, bad


def _rating_column(cells: list[str]) -> int:
    """0 if there is none."""
    return next((i for i in range(2, len(cells)) if _NUMBER.fullmatch(cells[i])), 0)
