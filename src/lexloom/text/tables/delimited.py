"""CSV and its kin."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from lexloom.text.files import MOST_CHARACTERS, UnreadableError, suffix_of
from lexloom.text.sentences import ends_in_stop
from lexloom.text.tables.columns import SAMPLE_ROWS, Row
from lexloom.text.tables.grids import Line, named_rows

_SEPARATORS, _NO_SEPARATOR = "\t;,|", "\x1f"
# The share of the rows that must have the same number of cells, if the first row has another.
_REGULAR, _MOST_TITLES = 0.8, 20


def read_delimited(
    path: Path, lines: Iterator[str], wanted: str | None
) -> Iterator[tuple[int, Row]]:
    """Each row with the number of the line that it starts on."""
    csv.field_size_limit(max(csv.field_size_limit(), MOST_CHARACTERS))
    head = list(islice(lines, SAMPLE_ROWS))
    if head and head[0].lower().startswith("sep=") and len(head[0]) == len("sep=;"):  # for Excel
        separator, head[0] = head[0][-1], ""
    else:
        separator = _separator(head, "\t" if suffix_of(path) == ".tsv" else _SEPARATORS)
    # Files with tabs or with one column are often written with no quoting at all.
    quoted = separator not in ("\t", _NO_SEPARATOR) or _is_well_quoted(head, separator)
    return named_rows(_parse(path, chain(head, lines), separator, quoted), wanted, str(path))


def _separator(head: list[str], candidates: str) -> str:
    """The one that cuts the rows most evenly. csv.Sniffer is misled by the commas of prose."""

    def evenness(separator: str) -> tuple[bool, float, int]:
        rows = [cells for cells in csv.reader(head, delimiter=separator) if cells]
        titles = next((i for i, cells in enumerate(rows[:_MOST_TITLES]) if len(cells) > 1), 0)
        widths = list(map(len, rows[titles:])) or [1]
        width, count = Counter(widths).most_common(1)[0]
        # Under what may be the header of one column, commas with spaces after them are prose.
        spaced = sum(cells[-1].startswith(" ") for cells in rows[titles:])
        is_prose = 2 * spaced >= count and (titles or count < len(widths) or ends_in_stop(head[0]))
        fits = (
            width > 1
            and not is_prose
            and (len(rows[0]) == width or count >= _REGULAR * len(widths))
        )
        regular = count >= _REGULAR * len(widths)
        return fits and regular and not titles, fits * count / len(widths), width

    best = max(candidates, key=evenness)
    if evenness(best)[1]:
        return best
    first = next(filter(str.strip, head), "")
    # Names are not followed by spaces, as the commas of a first answer are.
    return next(
        (mark for mark in candidates if mark in first and f"{mark} " not in first), _NO_SEPARATOR
    )


def _is_well_quoted(head: list[str], separator: str) -> bool:
    reader = csv.reader(head, delimiter=separator, strict=True)
    try:
        rows = list(filter(None, reader))
    except csv.Error:
        return reader.line_num == SAMPLE_ROWS  # the sample may end inside a cell
    # Two stray marks would join the rows between them, though each line is a whole row.
    lines = list(filter(None, head))
    widths = {line.count(separator) + 1 for line in lines}
    return len(rows) == len(lines) or len(widths) > 1 or widths == {1}


def _parse(path: Path, lines: Iterable[str], separator: str, quoted: bool) -> Iterator[Line]:
    reader = csv.reader(
        (f"{line}\n" for line in lines),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,  # or one unclosed quotation mark would swallow the rows after it
    )
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(
            f"The row at line {number} of {path} has a stray quotation mark ({error}); "
            "inside a cell it must be doubled."
        ) from error
