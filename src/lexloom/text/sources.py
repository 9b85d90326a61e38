"""Everything that may be given as a corpus, as one stream of passages."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from lexloom.errors import InputError, warn
from lexloom.text.files import STDIN, NotTextError, as_passage, find_files, read_texts
from lexloom.text.types import Passage, Source


def read_passages(
    source: Source, encoding: str | None = None, column: str | None = None
) -> Iterator[Passage]:
    """Read a source once, in order. A bare string is a path; a string in an iterable is text."""
    items = [as_path(source)] if isinstance(source, str | os.PathLike) else source
    if not isinstance(items, Iterable) or isinstance(items, Mapping):
        raise InputError(f"A corpus is a path or an iterable of texts, not {source!r:.40}.")
    for number, item in enumerate(items):
        if isinstance(item, list):
            yield item
        elif isinstance(item, str):
            if number == 0 and os.path.isfile(item):  # noqa: PTH113 - as below
                warn(f"{item!r} is read as a text; to read the file, pass Path({item!r}).")
            yield as_passage(item)
        elif isinstance(item, os.PathLike):
            yield from _read_path(Path(item).expanduser(), encoding, column)
        elif isinstance(item, Iterable) and not isinstance(item, bytes | bytearray | Mapping):
            yield list(item)
        else:
            raise InputError(
                f"Item {number} of the corpus is {item!r:.40}, "
                "but it must be a text, a list of tokens or a Path."
            )


def as_path(name: str | os.PathLike[str]) -> Path:
    """A Path, unless the name is empty, which Path would take for the current folder."""
    if name == "":
        raise InputError("The path of the corpus is empty.")
    return Path(name)


def _read_path(path: Path, encoding: str | None, column: str | None) -> Iterator[str]:
    if path != STDIN and not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on long text
        hint = "; to train on a text itself, put it in a list" if str(path).count(" ") > 3 else ""
        raise FileNotFoundError(f"There is no file or folder {str(path)!r:.200}{hint}.")
    if path == STDIN or not path.is_dir():
        yield from read_texts(path, encoding, column)
        return
    for file in find_files(path):
        try:
            yield from read_texts(file, encoding, column)
        except NotTextError as error:
            warn(f"Skipped a file: {error}")
        except OSError as error:
            warn(f"Skipped {file}: {error.strerror}.")
