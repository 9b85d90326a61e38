"""From a grid of cells to rows by name. A title may stand above the header, or no header at all."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import mode

from lexloom.text.files import UnreadableError
from lexloom.text.sentences import ends_in_stop
from lexloom.text.tables.columns import SAMPLE_ROWS, USUAL_NAME, Row, plain_name

Line = tuple[int, list[str]]

_MOST_TITLE_ROWS, _MOST_NAME_WORDS = 20, 3
_NUMBER = re.compile(r"\s*-?[\d.,:/ -]*\d\s*")


def named_rows(grid: Iterable[Line], wanted: str | None, table: str) -> Iterator[tuple[int, Row]]:
    """Take each row's number and its cells. Empty rows are left out, unless of one cell."""
    rest = (line for line in grid if len(line[1]) == 1 or any(map(str.strip, line[1])))
    head = list(islice(rest, SAMPLE_ROWS))
    if not (filled := [cells for _, cells in head if _extent(cells)]):
        return
    first, has_header = _first_row(head, mode(map(_extent, filled)), wanted)
    names = _distinct(head[first][1] if has_header else [""] * max(map(len, filled)))
    first += has_header
    if head[first + 1 :] and head[first + 1][1][0].startswith('{"ImportId"'):
        first += 2  # Qualtrics has three rows of header
    for number, cells in chain(head[first:], rest):
        if len(cells) > len(names) and _extent(cells) > len(names):
            raise UnreadableError(
                f"Line {number} of {table} has {_extent(cells)} cells, but the header has "
                f"{len(names)}; a cell that holds the separator must be in quotation marks."
            )
        yield number, dict(zip(names, cells, strict=False))


def _first_row(head: list[Line], width: int, wanted: str | None) -> tuple[int, bool]:
    """Where the table starts, and whether with a header."""
    rows = [[cell.strip() for cell in cells] for _, cells in head]
    full = next(i for i, cells in enumerate(rows) if _extent(cells) >= width)
    body = _first_numbered(rows, full, width)
    for i, cells in enumerate(rows[: _MOST_TITLE_ROWS if wanted else body or full + 1]):
        if plain_name(wanted or USUAL_NAME) in map(plain_name, cells) and len(cells) >= width:
            return i, True
    if body is not None and body <= full:
        return full, False
    if body is not None:
        # A title may be as wide as a narrow table. It shows by a date, or by a blank line under it.
        while full + 1 < body and (
            any(map(_NUMBER.fullmatch, rows[full])) or head[full + 1][0] > head[full][0] + 1
        ):
            full += 1
        return full, True
    cells = list(filter(None, rows[full]))
    if width == 1:
        is_name = len(cells[0].split()) <= _MOST_NAME_WORDS and not _is_sentence(cells[0])
        return full, is_name or cells[0].endswith(("?", ":"))
    recurs = any(
        a and a == b for row in rows[full + 1 :] for a, b in zip(rows[full], row, strict=False)
    )
    repeated = rows[full] in rows[full + 1 :]  # as in files that were joined
    return full, repeated or not (recurs or 2 * sum(map(_is_sentence, cells)) >= len(cells))


def _first_numbered(rows: list[list[str]], full: int, width: int) -> int | None:
    """The first row from which on some column holds nothing but numbers or dates."""
    starts = []
    for column in range(width if width > 1 else 0):
        cells = {
            i: row[column]
            for i, row in enumerate(rows)
            if i >= full and row[column:] and row[column]
        }
        start = 1 + max((i for i in cells if not _NUMBER.fullmatch(cells[i])), default=-1)
        numbers = [i for i in cells if i >= start]
        if numbers and start < full + _MOST_TITLE_ROWS and 2 * len(numbers) >= len(rows) - full - 1:
            starts.append(numbers[0])
    return min(starts, default=None)


def _is_sentence(cell: str) -> bool:
    """A survey's header is its question, so a question mark is no sign of one."""
    return ends_in_stop(cell) and "?" not in cell and " " in cell


def _extent(cells: list[str]) -> int:
    """The number of the last cell that holds something."""
    return next((len(cells) - i for i, cell in enumerate(reversed(cells)) if cell.strip()), 0)


def _distinct(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(map(str.strip, header), 1):
        names[f"{cell} {number}" if cell in names else cell or f"column {number}"] = None
    return list(names)
