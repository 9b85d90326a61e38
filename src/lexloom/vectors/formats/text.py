"""A word and its numbers on each line, as word2vec, fastText and GloVe write them.

orjson reads and writes the numbers, several times faster than NumPy or Python do.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat, takewhile
from pathlib import Path
from statistics import multimode

import numpy as np
import orjson

from lexloom.arrays import Float32s
from lexloom.errors import InputError
from lexloom.vectors.formats.rows import MOST_NUMBERS, MOST_ROW_BYTES, Rows

_NUMBER = re.compile(rb"[-+]?(?:(?:\d+[.,]?\d*|\.\d+)(?:e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
_SAMPLE_LINES = 9
# Spaces become commas, and anything that is no part of a number becomes an error.
_TO_JSON = bytes(
    44 if byte == 32 else byte if byte in b"0123456789.eE+-" else 63 for byte in range(256)
)


def is_text(head: bytes) -> bool:
    """Whether at least half of the first lines end in a number."""
    sample = _sample(head.split(b"\n", 2 * _SAMPLE_LINES)[: 2 * _SAMPLE_LINES])
    return 2 * sum(_numbers_at_end(line) > 0 for line in sample) >= len(sample)


def read(path: Path, blocks: Iterable[bytes], size: int | None, most: int | None) -> Rows:
    """`size` is from the header. Without one, it is what the first lines have in common."""
    keys, numbers, line = list[bytes](), bytearray(), 1 + (size is not None)
    for batch in split_lines(path, blocks):
        if not keys and (sample := _sample(batch)):
            size = _checked_size(path, size, min(multimode(map(_numbers_at_end, sample))) or 1)
        filled = list(filter(None, map(bytes.rstrip, batch)))[: most and most - len(keys)]
        if filled and size:
            words, vectors = _parse_quickly(filled, size) or _parse(
                path, batch, line, size, len(filled)
            )
            keys += words
            numbers += vectors.data
        if len(keys) == most:
            break
        line += len(batch)
    return Rows.of_bytes(keys, numbers, size or 0)


def split_lines(path: Path, blocks: Iterable[bytes]) -> Iterator[list[bytes]]:
    rest = b""
    for block in blocks:
        *whole, rest = (rest + block).split(b"\n")
        if len(rest) > MOST_ROW_BYTES:
            raise InputError(f"{path} has a line of over {MOST_ROW_BYTES:,} bytes, the limit.")
        yield whole
    yield [rest]


def lines(keys: list[bytes], vectors: Float32s) -> Iterator[bytes]:
    return chain.from_iterable(zip(keys, repeat(b" "), number_rows(vectors, b" "), repeat(b"\n")))


def number_rows(vectors: Float32s, separator: bytes) -> list[bytes]:
    """With the fewest digits that read back as the same float32."""
    array = orjson.dumps(
        np.ascontiguousarray(vectors, np.float32), option=orjson.OPT_SERIALIZE_NUMPY
    )
    return array[2:-2].replace(b",", separator).split(b"]%s[" % separator)


def _sample(batch: list[bytes]) -> list[bytes]:
    return list(filter(bytes.strip, batch))[:_SAMPLE_LINES]


def _numbers_at_end(line: bytes) -> int:
    """Not counting the first field, which is the word even if it is a number."""
    fields = line.split()[not line[:1].isspace() :]
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(fields)))


def _checked_size(path: Path, announced: int | None, usual: int) -> int:
    if announced is not None and usual > announced:
        raise InputError(f"{path} announces vectors of {announced} numbers but holds {usual}.")
    if usual > MOST_NUMBERS:
        raise InputError(f"{path} has vectors of over {MOST_NUMBERS:,} numbers, the limit.")
    return announced or usual


def _parse_quickly(batch: list[bytes], size: int) -> tuple[list[bytes], Float32s] | None:
    """If single spaces part all fields, no key holds one, and JSON allows every number."""
    keys, _, rests = zip(*map(bytes.partition, batch, repeat(b" ")), strict=True)
    try:
        rows = [orjson.loads(b"[%s]" % rest.translate(_TO_JSON)) for rest in rests]
    except orjson.JSONDecodeError:
        return None
    if set(map(len, rows)) != {size} or b"\t" in b"".join(keys):
        return None
    with np.errstate(over="ignore"):
        return list(keys), np.fromiter(chain.from_iterable(rows), np.float32, len(rows) * size)


def _parse(
    path: Path, batch: list[bytes], first_line: int, size: int, count: int
) -> tuple[list[bytes], Float32s]:
    keys, vectors = list[bytes](), np.empty((count, size), np.float32)
    for number, line in enumerate(batch, first_line):
        if len(keys) == count or not line.strip():
            continue
        fields = line.rsplit(None, size)
        if len(fields) == size and line[:1].isspace():  # the key is made of spaces
            fields.insert(0, line[: len(line) - len(line.lstrip()) - 1])
        key, *values = fields
        # A key such as "windows 10" is taken as it is, but one that ends in a fraction is not.
        surplus = _numbers_at_end(key) > 0 and b"." in key.split()[-1]
        try:
            with np.errstate(over="ignore"):
                vectors[len(keys)] = np.array(values, np.float64).reshape(size + surplus)
        except ValueError:
            raise InputError(
                f"Line {number:,} of {path} does not hold a word and {size} numbers, as the others "
                f"do: {line.decode(errors='replace')!r:.60}."
            ) from None
        keys.append(key)
    return keys, vectors
