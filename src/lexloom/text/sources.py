"""Everything that may be given as a corpus, as one stream of passages or of documents."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from lexloom.arrays import Int64s
from lexloom.errors import InputError, MissingExtraError, warn
from lexloom.text.files import STDIN, UnreadableError, find_files, is_own_report
from lexloom.text.formats import as_passages, read_in_pieces, read_whole
from lexloom.text.tables.columns import NoColumnError, documents_of, is_missing
from lexloom.text.types import Document, DocumentEnd, Layout, Passage, Source

Piece = TypeVar("Piece")

_INTEGERS_AT_ONCE = 1 << 20


def read_passages(source: Source, layout: Layout = Layout()) -> Iterator[Passage]:
    """Read a source once, in order. A bare string is a path; a string in an iterable is text.

    With a division, a mark follows each document.
    """
    layout = _settled(layout, source)
    for item in _items(source, layout):
        if isinstance(item, list | np.ndarray):
            yield item
            if layout.division:
                yield DocumentEnd("items")
        elif isinstance(item, Document):
            yield from as_passages(item, layout)
        else:
            yield from _read_path(item, partial(read_in_pieces, layout=layout))


def read_documents(source: Source, layout: Layout = Layout()) -> Iterator[Document]:
    """Like `read_passages`, but each text, file or record stays whole and exactly as it is."""
    layout = _settled(layout, source)
    for number, item in enumerate(_items(source, layout)):
        if isinstance(item, Document):
            yield item
        elif isinstance(item, Path):
            yield from _read_path(item, partial(read_whole, layout=layout))
        elif all(isinstance(token, str) for token in item):
            yield Document(number, " ".join(map(str, item)), "items")
        else:
            raise InputError(f"Document {number} is {item!r:.40}, but tokens must be strings.")


def as_path(name: str | os.PathLike[str]) -> Path:
    """A Path, unless the name is empty, which Path would take for the current folder."""
    if name == "":
        raise InputError("The path of the corpus is empty.")
    return Path(name)


def _settled(layout: Layout, source: Source) -> Layout:
    only = source[0] if isinstance(source, list | tuple) and len(source) == 1 else source
    alone = isinstance(only, str | os.PathLike) and not os.path.isdir(os.path.expanduser(only))  # noqa: PTH111, PTH112 - it may be a long text
    return layout._replace(division="files") if layout.division == "auto" and not alone else layout


def _items(source: Any, layout: Layout) -> Iterator[Document | Path | list[str] | Int64s]:
    if isinstance(source, str | os.PathLike):
        source = [as_path(source)]
    elif _holds_integers(source) and not (source.ndim == 2 and layout.division):
        rows = 1 + _INTEGERS_AT_ONCE // max(source.shape[-1], 1)
        source = [source] if source.ndim == 1 else np.split(source, range(rows, len(source), rows))
    elif hasattr(source, "iter_rows"):  # a data frame of Polars
        source = source.iter_rows(named=True)
    elif hasattr(source, "iterrows"):  # one of pandas, which would yield its columns' names
        source = source.to_dict("records")
    if not isinstance(source, Iterable) or isinstance(source, Mapping | bytes):
        raise InputError(f"Expected text, as a path or an iterable of texts, not {source!r:.40}.")
    items = enumerate(source)
    for number, item in items:
        if isinstance(item, list) or _holds_integers(item):
            yield item
        elif isinstance(item, str):
            if number == 0 and os.path.isfile(item):  # noqa: PTH113 - Path raises on long text
                warn(f"{item!r} is read as a text; to read the file, pass Path({item!r}).")
            yield Document(number, item, "items")
        elif isinstance(item, os.PathLike):
            yield Path(item).expanduser()
        elif isinstance(item, Mapping):
            yield from documents_of(chain([(number, item)], items), layout, "The corpus")
        elif isinstance(item, Iterable) and not isinstance(item, bytes | bytearray):
            yield list(item)
        elif is_missing(item):
            yield Document(number, "", "items")
        else:
            raise InputError(
                f"Item {number} of the corpus is {item!r:.40}, "
                "but it must be a text, a list of tokens, a record or a Path."
            )


def _holds_integers(item: Any) -> bool:
    """uint64 does not fit in int64, so it goes the way of lists."""
    if not isinstance(item, np.ndarray) or not item.ndim:
        return False
    return item.dtype.kind in "iu" and item.dtype != np.uint64


def _read_path(path: Path, read: Callable[[Path], Iterable[Piece]]) -> Iterator[Piece]:
    if path != STDIN and not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on long text
        hint = "; to use a text itself, put it in a list" if str(path).count(" ") > 3 else ""
        raise FileNotFoundError(f"There is no file or folder {str(path)!r:.200}{hint}.")
    if path == STDIN or not path.is_dir():
        yield from read(path)
        return
    files, skipped = find_files(path), 0
    for file in files:
        started = False
        try:
            for piece in () if is_own_report(file) else read(file):
                started = True
                yield piece
        except (UnreadableError, NoColumnError, MissingExtraError, OSError) as error:
            if (skipped := skipped + 1) == len(files):
                raise
            reason = f"{file}: {error.strerror}." if isinstance(error, OSError) else error
            warn(f"Skipped {'the rest of ' * started}a file: {reason}")
