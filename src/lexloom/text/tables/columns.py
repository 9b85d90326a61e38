"""Finding the column that holds the text, and making a document of each row."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, TypeAlias

from lexloom.errors import InputError
from lexloom.text.types import Document, Layout
from lexloom.text.words import split_words

Row: TypeAlias = Mapping[Any, object]
USUAL_NAME = "text"
SAMPLE_ROWS = 1000
# The obvious column has this many times the words of any other, and this many a cell.
_OBVIOUS, _LEAST_WORDS = 3, 2.8
_NAMES_SHOWN = 40


class NoColumnError(InputError):
    """A table lacks the column asked for, or it is not clear which is meant."""


def documents_of(
    rows: Iterable[tuple[str | int, Any]], layout: Layout, table: str
) -> Iterator[Document]:
    """Take each row's source and its cells by name. `table` is what errors call the whole."""
    records = _checked(rows)
    if not (head := list(islice(records, SAMPLE_ROWS))):
        return
    sample = [row for _, row in head]
    column = text_column(sample, layout.column, table)
    group_by = layout.group_by and _find(sample, layout.group_by, "group_by", table)
    guessed = plain_name(column) != plain_name(layout.column or USUAL_NAME)
    unit = f"records (column {column!r:.60})" if guessed else "records"
    for source, row in chain(head, records):
        if isinstance(text := row.get(column), list | tuple | Mapping):
            raise InputError(f"The record {source} holds {text!r:.40} where text should be.")
        group = cell_text(row.get(group_by)).strip() if layout.group_by else None
        yield Document(source, cell_text(text), unit, group)


def text_column(sample: list[Row], wanted: str | None, table: str) -> Any:
    """The one asked for, or the one named "text", or one with far more words than any other."""
    names = _names(sample)
    if wanted or USUAL_NAME in map(plain_name, names):
        return _find(sample, wanted or USUAL_NAME, "column", table)
    words = [_prose_words(row.get(name) for row in sample) for name in names]
    if len(names) == 1 or (len(names) > 1 and max(words) > _OBVIOUS * sorted(words)[-2]):
        return names[words.index(max(words))]
    raise NoColumnError(
        f"{table} has no one column that clearly holds the text; {_choices('column', names)}"
    )


def plain_name(name: object) -> str:
    """A column's name, whatever its letter case and spacing."""
    return " ".join(str(name).split()).casefold()


def is_missing(value: Any) -> bool:
    """Whether it is None, NaN, or pandas' NA, which refuses to be compared."""
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer():  # a spreadsheet has no other numbers
        return str(int(value))
    return "" if is_missing(value) else str(value)


def _prose_words(cells: Iterable[object]) -> int:
    """Nothing for names, dates and short labels. Long but repeated labels count once."""
    texts = {cell for cell in cells if isinstance(cell, str) and cell.strip()}
    words = sum(not word[0].isdigit() for text in texts for word in split_words(text[:1000]))
    return words if words >= _LEAST_WORDS * len(texts) else 0


def _flat(row: Row, prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, cell in row.items():
        yield from (
            _flat(cell, f"{prefix}{name}.")
            if isinstance(cell, dict)
            else [(f"{prefix}{name}", cell)]
        )


def _checked(rows: Iterable[tuple[str | int, Any]]) -> Iterator[tuple[str | int, Row]]:
    for source, row in rows:
        if not isinstance(row, Mapping):
            yield source, {USUAL_NAME: row}
        else:
            yield source, dict(_flat(row)) if dict in map(type, row.values()) else row


def _names(sample: list[Row]) -> list[Any]:
    return list(dict.fromkeys(chain.from_iterable(sample)))


def _find(sample: list[Row], wanted: str, option: str, table: str) -> Any:
    names = _names(sample)
    alike = [name for name in names if plain_name(name) == plain_name(wanted)]
    if not alike:
        raise NoColumnError(f"{table} has no column {wanted!r}; {_choices(option, names)}")
    return wanted if wanted in alike else alike[0]


def _choices(option: str, names: list[Any]) -> str:
    shown = ", ".join(f"{str(name)[:200]!r}" for name in names[:_NAMES_SHOWN])
    return f"set the option {option!r} to one of {shown}{', ...' * (len(names) > _NAMES_SHOWN)}."
