"""TensorFlow's Embedding Projector: a TSV file of numbers, and one of words beside it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from pathlib import Path

from lexloom.arrays import Float32s
from lexloom.errors import InputError
from lexloom.text.files import read_bytes, suffix_of
from lexloom.vectors.formats import text
from lexloom.vectors.formats.rows import Rows

_STARTS_WITH_FRACTION = re.compile(rb"-?\d+(?:\.\d+|(?=e))(?:e[-+]?\d+)?[\t\r\n]", re.IGNORECASE)


def metadata_path(path: Path) -> Path:
    return path.with_name(f"{re.split(r'(?i)[.]tsv', path.name)[0]}.metadata.tsv")


def is_projector(path: Path, head: bytes) -> bool:
    is_likely = suffix_of(path) == ".tsv" or metadata_path(path).exists()
    return is_likely and bool(_STARTS_WITH_FRACTION.match(head))


def read(path: Path, blocks: Iterable[bytes], limit: int | None) -> Rows:
    if not (beside := metadata_path(path)).exists():
        raise InputError(f"{path} holds numbers but no words; they must be in {beside}.")
    labels = b"".join(read_bytes(beside)).splitlines()
    # One column has no header, and several have one.
    keys = [label.partition(b"\t")[0] for label in labels[b"\t" in b"".join(labels[:1]) :]][:limit]
    batches = text.split_lines(path, blocks)
    keyed = (
        b"".join(b"_ %s\n" % row.replace(b"\t", b" ") for row in rows if row) for rows in batches
    )
    vectors = text.read(path, keyed, None, limit).vectors
    if len(keys) != len(vectors):
        raise InputError(f"{path} has {len(vectors):,} vectors, but {beside} {len(keys):,} words.")
    return Rows(keys, vectors)


def lines(keys: list[bytes], vectors: Float32s) -> Iterator[bytes]:
    return chain.from_iterable(zip(text.number_rows(vectors, b"\t"), repeat(b"\n")))
