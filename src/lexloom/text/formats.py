"""Reading one file in the way that its kind calls for."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from lexloom.errors import InputError
from lexloom.text.conversions.choosing import CONVERTED, convert
from lexloom.text.division import filled_lines, paragraphs
from lexloom.text.files import cut, decode, limited, lines, suffix_of
from lexloom.text.tables.columns import documents_of
from lexloom.text.tables.delimited import read_delimited
from lexloom.text.tables.json_records import read_json
from lexloom.text.tables.spreadsheets import SPREADSHEETS, read_spreadsheet
from lexloom.text.types import Document, DocumentEnd, Layout, Passage

_JSON, _DELIMITED = {".json", ".jsonl", ".ndjson"}, {".csv", ".tsv"}
# What a plain file can be grouped by, having no columns.
_PLACES = {"file": str, "folder": lambda path: path.absolute().parent.name}


def read_in_pieces(path: Path, layout: Layout) -> Iterator[Passage]:
    """The text of a file of any size, with the ends of its documents if there is a division."""
    if _is_table(path, layout) or layout.division not in (None, "files"):
        for document in _read(path, _blocks(path, layout), layout):
            yield from as_passages(document, layout)
        return
    yield from cut(_blocks(path, layout), ["\n\n", "\n", " ", "\t", "。"])
    if layout.division:
        yield DocumentEnd("files")


def read_whole(path: Path, layout: Layout) -> Iterator[Document]:
    """A file as one document, or as one for each of its parts."""
    blocks, place = limited(path, _blocks(path, layout)), (layout.group_by or "").lower()
    if not place or _is_table(path, layout):
        return _read(path, blocks, layout)
    if place not in _PLACES:
        raise InputError(
            f"{path} has no columns, so the option 'group_by' must be 'file' or 'folder'."
        )
    group = _PLACES[place](path)
    return (document._replace(group=group) for document in _read(path, blocks, layout))


def as_passages(document: Document, layout: Layout) -> tuple[Passage, ...]:
    """Its text with plain newlines and one at the end, and its mark if there is a division."""
    text = document.text.replace("\r\n", "\n").replace("\r", "\n") + "\n"
    return (text, DocumentEnd(document.unit)) if layout.division else (text,)


def _is_table(path: Path, layout: Layout) -> bool:
    return bool(layout.column) or suffix_of(path) in _JSON | _DELIMITED | SPREADSHEETS


def _blocks(path: Path, layout: Layout) -> Iterator[str]:
    if suffix_of(path) in CONVERTED:
        yield convert(path, layout.encoding)
    else:
        yield from decode(path, layout.encoding)


def _read(path: Path, blocks: Iterator[str], layout: Layout) -> Iterator[Document]:
    if suffix_of(path) in SPREADSHEETS:
        return read_spreadsheet(path, layout)
    if _is_table(path, layout):
        return _read_table(path, blocks, layout)
    if layout.division == "paragraphs" or (
        layout.division == "auto" and suffix_of(path) in CONVERTED
    ):
        return paragraphs(lines(blocks), path)
    if layout.division in ("lines", "auto"):
        return filled_lines(lines(blocks), path, chosen=layout.division == "lines")
    return iter([Document(str(path), "".join(blocks), "files")])


def _read_table(path: Path, rest: Iterator[str], layout: Layout) -> Iterator[Document]:
    head, suffix = next(rest, ""), suffix_of(path)
    if suffix in _JSON or (suffix not in _DELIMITED and head.lstrip().startswith(("{", "["))):
        rows = read_json(path, head, rest)
    else:
        rows = read_delimited(path, lines(chain([head], rest)), layout.column)
    return documents_of(((f"{path}:{number}", row) for number, row in rows), layout, str(path))
