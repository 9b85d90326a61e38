"""Tables for spreadsheets, in which a user's text stays text."""

import csv
import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from lexloom.atomic import replacing

# Also after a separator: where lists are written with semicolons, Excel cuts the cells at those.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@＝＋－＠])|^(?=[\t\r])")
_MOST_CELL_CHARACTERS = 32_000  # Excel spills a longer cell into the next row


def write_csv(path: Path, header: list[str], rows: Iterable[Iterable[object]]) -> None:
    """In UTF-8 with a byte order mark, without which Excel would guess another encoding."""
    with (
        replacing(path) as draft,
        draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        csv.writer(file).writerows(map(_inert, row) for row in chain([header], rows))


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = _FORMULA.sub("'", cell[:_MOST_CELL_CHARACTERS].replace("\0", ""))
    return text if len(text) < _MOST_CELL_CHARACTERS else f"{text[:_MOST_CELL_CHARACTERS]}…"
