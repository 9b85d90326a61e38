"""Finding text files and reading them in blocks, whatever their compression and encoding."""

import codecs
import io
import os
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import IO, AnyStr

import chardet
from xopen import xopen

from lexloom.errors import InputError, warn

STDIN = Path("-")
BLOCK_BYTES = 1 << 21
# Of a file that is held in memory whole.
MOST_CHARACTERS = 250_000_000
MOST_TOKEN_CHARACTERS = 10_000_000
# Bytes inside a workbook or a Word file.
MOST_UNZIPPED = 2_000_000_000
# A compressed file may grow this many times, or to this many bytes. Text grows under twentyfold.
MOST_GROWTH, _ANY_GROWTH = 500, 1 << 27
COMPRESSED = {".gz", ".bz2", ".xz", ".zst"}
_OWN_REPORT = re.compile(rb'name="generator" content="lexloom"|^...source,(group,)?topic,"?0: ')
_REMEDY = "if that is wrong, set the option 'encoding'."
_UNREADABLE = "\N{REPLACEMENT CHARACTER}"
_TAIL = 1 << 16  # of a block, searched for a place to cut


class UnreadableError(InputError):
    """A file holds something other than text, or is damaged."""


def find_files(folder: Path) -> list[Path]:
    """A folder's files at any depth, in a fixed order, without hidden ones."""

    def report(error: OSError) -> None:
        warn(f"Skipped {error.filename}: {error.strerror}.")

    found, seen = [], set()
    for parent, folders, names in os.walk(folder, onerror=report, followlinks=True):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()  # a link leads here again
        else:
            seen.add(real)
            found += [Path(parent, name) for name in names if not name.startswith(".")]
    # Opening a named pipe would wait for ever; a broken link is kept, to be reported.
    return sorted(path for path in found if path.is_file() or not path.exists())


def is_own_report(path: Path) -> bool:
    """Whether lexloom wrote this page or table, which is then no part of the corpus around it."""
    if path.suffix.lower() not in (".html", ".csv"):
        return False
    with path.open("rb") as file:
        return bool(_OWN_REPORT.search(file.read(200)))


def read_lines(path: Path, encoding: str | None) -> list[str]:
    return "".join(limited(path, decode(path, encoding))).split("\n")


def limited(path: Path, blocks: Iterable[AnyStr]) -> Iterator[AnyStr]:
    """The blocks of a file that is to be held whole."""
    size = 0
    for block in blocks:
        if (size := size + len(block)) > MOST_CHARACTERS:
            raise InputError(f"{path} has over {MOST_CHARACTERS:,} characters, which is the limit.")
        yield block


def check_archive(path: Path, file: Path | IO[bytes]) -> None:
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNZIPPED:
                raise InputError(f"{path} unpacks to over {MOST_UNZIPPED:,} bytes, the limit.")


def read_bytes(path: Path) -> Iterator[bytes]:
    size = 0
    with xopen(str(path), "rb", threads=0) as stream:
        while True:
            try:
                block = stream.read(BLOCK_BYTES)
            # Each decompressor has exceptions of its own, with no common base.
            except Exception as error:
                raise UnreadableError(f"{path} is damaged or cut short: {error}.") from error
            if not block:
                return
            size += len(block)
            if size > _ANY_GROWTH and path.is_file() and size > MOST_GROWTH * path.stat().st_size:
                raise InputError(f"{path} unpacks to over {MOST_GROWTH} times its size, the limit.")
            yield block


def decode(path: Path, encoding: str | None) -> Iterator[str]:
    """The text in blocks, with plain newlines."""
    blocks = read_bytes(path)
    head = next(blocks, b"")
    if encoding is None:
        # Short of the block's end, so that a character cut in two there is forgiven.
        guess = chardet.detect(head, max_bytes=BLOCK_BYTES - 1, compat_names=False)
        if guess["encoding"] is None:
            raise UnreadableError(f"{path} is not a text file: it looks like {guess['mime_type']}.")
        encoding = "utf-8" if guess["encoding"] == "ascii" else guess["encoding"]
        if not encoding.startswith("utf"):
            warn(f"{path} is not valid UTF-8 and is read as {encoding}; {_REMEDY}")
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    unreadable = 0
    for block in chain([head], blocks, [None]):
        try:
            text = decoder.decode(block or b"", final=block is None).lstrip("\N{BYTE ORDER MARK}")
        except UnicodeError as error:
            raise InputError(f"{path} cannot be read as {encoding}: {error}.") from error
        if _UNREADABLE in text:  # the file may hold some of its own
            unreadable += text.count(_UNREADABLE) - (block or b"").count(_UNREADABLE.encode())
        # Translating is slow even where there is nothing to translate.
        yield newlines.decode(text) if "\r" in text or newlines.getstate()[1] else text
    if unreadable > 0:
        warn(f"{path} has {unreadable:,} unreadable characters in {encoding}; {_REMEDY}")


def cut(blocks: Iterable[str], separators: list[str]) -> Iterator[str]:
    """Cut blocks anew so that each ends in the best separator to be had."""
    held: list[str] = []
    for block, following in pairwise(chain(filter(None, blocks), [""])):
        separator = next((mark for mark in separators if mark in block[-_TAIL:]), None)
        if separator is None or not following:
            held.append(block)
            _check_unbroken(held, " " in separators)
            continue
        head, _, tail = block.rpartition(separator)
        yield "".join([*held, head, separator])
        held = [tail]
    if held:
        yield "".join([*held, "\n"])


def _check_unbroken(held: list[str], is_token: bool) -> None:
    limit = MOST_TOKEN_CHARACTERS if is_token else MOST_CHARACTERS
    if sum(map(len, held[:-1])) > limit:
        unit = "a run without spaces" if is_token else "a line"
        raise InputError(f"The text has {unit} of over {limit:,} characters, which is the limit.")


def lines(blocks: Iterable[str]) -> Iterator[str]:
    return (line for block in cut(blocks, ["\n"]) for line in block.split("\n")[:-1])


def suffix_of(path: Path) -> str:
    """In lower case, and without that of any compression."""
    suffixes = [suffix.lower() for suffix in path.suffixes]
    return next((suffix for suffix in reversed(suffixes) if suffix not in COMPRESSED), "")


def is_compressed(path: Path) -> bool:
    """Whatever its suffix."""
    with path.open("rb") as raw, xopen(str(path), "rb", threads=0) as stream:
        return raw.read(8) != stream.read(8)
