"""From a grid of cells to rows by name. A title may stand above the header, or no header at all."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import mode

from lexloom.errors import InputError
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
    first, has_header = _first_row([cells for _, cells in head], mode(map(_extent, filled)), wanted)
    names = _distinct(head[first][1] if has_header else [""] * max(map(len, filled)))
    for number, cells in chain(head[first + has_header :], rest):
        if len(cells) > len(names) and _extent(cells) > len(names):
            raise InputError(
                f"Line {number} of {table} has {_extent(cells)} cells, but the header has "
                f"{len(names)}; a cell that holds the separator must be in quotation marks."
            )
        yield number, dict(zip(names, cells, strict=False))


def _first_row(rows: list[list[str]], width: int, wanted: str | None) -> tuple[int, bool]:
    """Where the table starts, and whether with a header."""
    full = next(i for i, cells in enumerate(rows) if _extent(cells) >= width)
    # A title may be as wide as a narrow table, so the right name further down counts for more.
    for i, cells in enumerate(rows[: _MOST_TITLE_ROWS if wanted else full + 3]):
        if plain_name(wanted or USUAL_NAME) in map(plain_name, cells) and len(cells) >= width:
            return i, True
    cells = [cell.strip() for cell in rows[full] if cell.strip()]
    if width > 1:
        return full, 2 * sum(map(_is_data, cells)) < len(cells)
    return full, not _is_data(cells[0]) and (
        len(cells[0].split()) <= _MOST_NAME_WORDS or cells[0].endswith(("?", ":"))
    )


def _is_data(cell: str) -> bool:
    """A survey's header is its question, so a question mark is no sign of data."""
    return bool(_NUMBER.fullmatch(cell)) or (ends_in_stop(cell) and "?" not in cell and " " in cell)


def _extent(cells: list[str]) -> int:
    """The number of the last cell that holds something."""
    return next((len(cells) - i for i, cell in enumerate(reversed(cells)) if cell.strip()), 0)


def _distinct(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(map(str.strip, header), 1):
        names[f"{cell} {number}" if cell in names else cell or f"column {number}"] = None
    return list(names)
