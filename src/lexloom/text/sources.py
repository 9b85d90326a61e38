"""Everything that may be given as a corpus, as one stream of passages or of documents."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar

from lexloom.errors import InputError, warn
from lexloom.text.files import STDIN, NotTextError, as_passage, find_files, read_texts, read_whole
from lexloom.text.types import Division, Document, DocumentEnd, Passage, Source

Piece = TypeVar("Piece")


def read_passages(
    source: Source,
    encoding: str | None = None,
    column: str | None = None,
    division: Division | Literal["auto"] | None = None,
) -> Iterator[Passage]:
    """Read a source once, in order. A bare string is a path; a string in an iterable is text.

    With a `division`, a mark follows each document. "auto" divides only a file that stands alone.
    """
    if division == "auto" and not _is_one_file(source):
        division = "files"
    read = partial(read_texts, encoding=encoding, column=column, division=division)
    for number, item in enumerate(_items(source)):
        if isinstance(item, list):
            yield item
        elif isinstance(item, str):
            yield as_passage(item)
        elif isinstance(item, os.PathLike):
            yield from _read_path(item, read)
            continue
        elif isinstance(item, Iterable) and not isinstance(item, bytes | bytearray | Mapping):
            yield list(item)
        else:
            raise InputError(
                f"Item {number} of the corpus is {item!r:.40}, "
                "but it must be a text, a list of tokens or a Path."
            )
        if division:
            yield DocumentEnd("items")


def read_documents(
    source: Source, encoding: str | None = None, column: str | None = None
) -> Iterator[Document]:
    """Like `read_passages`, but each text, file or record stays whole and exactly as it is."""
    for number, item in enumerate(_items(source)):
        if isinstance(item, str):
            yield Document(number, item)
        elif isinstance(item, os.PathLike):
            yield from _read_path(item, partial(read_whole, encoding=encoding, column=column))
        else:
            raise InputError(f"Document {number} is {item!r:.40}, but it must be a text or a Path.")


def as_path(name: str | os.PathLike[str]) -> Path:
    """A Path, unless the name is empty, which Path would take for the current folder."""
    if name == "":
        raise InputError("The path of the corpus is empty.")
    return Path(name)


def _is_one_file(source: Source) -> bool:
    only = source[0] if isinstance(source, list | tuple) and len(source) == 1 else source
    return isinstance(only, str | os.PathLike) and not os.path.isdir(os.path.expanduser(only))  # noqa: PTH111, PTH112 - it may be a long text


def _items(source: Source) -> Iterator[object]:
    items = [as_path(source)] if isinstance(source, str | os.PathLike) else source
    if not isinstance(items, Iterable) or isinstance(items, Mapping | bytes):
        raise InputError(f"Expected text, as a path or an iterable of texts, not {source!r:.40}.")
    for number, item in enumerate(items):
        if number == 0 and isinstance(item, str) and os.path.isfile(item):  # noqa: PTH113 - below
            warn(f"{item!r} is read as a text; to read the file, pass Path({item!r}).")
        yield item


def _read_path(name: os.PathLike[str], read: Callable[[Path], Iterable[Piece]]) -> Iterator[Piece]:
    path = Path(name).expanduser()
    if path != STDIN and not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on long text
        hint = "; to use a text itself, put it in a list" if str(path).count(" ") > 3 else ""
        raise FileNotFoundError(f"There is no file or folder {str(path)!r:.200}{hint}.")
    if path == STDIN or not path.is_dir():
        yield from read(path)
        return
    for file in find_files(path):
        try:
            yield from read(file)
        except NotTextError as error:
            warn(f"Skipped a file: {error}")
        except OSError as error:
            warn(f"Skipped {file}: {error.strerror}.")
