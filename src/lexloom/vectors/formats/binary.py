"""word2vec's binary format: after the header, each word, a space, and its numbers as float32."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from pathlib import Path

import numpy as np

from lexloom.arrays import Float32s
from lexloom.errors import InputError
from lexloom.vectors.formats.rows import MOST_ROW_BYTES, Rows


def read(path: Path, blocks: Iterable[bytes], size: int, most: int) -> Rows:
    # The C tool ends each vector with a newline, and gensim does not.
    pattern = re.compile(rb"\n*+([^ ]*+) (.{%d})|(.+)" % (4 * size), re.DOTALL)
    keys, numbers, rest = list[bytes](), bytearray(), b""
    for block in blocks:
        found = pattern.findall(rest + block)
        rest = found.pop()[2] if found and found[-1][2] else b""
        if found := found[: most - len(keys)]:
            words, rows, _ = zip(*found, strict=True)
            keys += words
            numbers += b"".join(rows)
        if len(keys) == most or len(rest) > MOST_ROW_BYTES:
            break
    if len(keys) < most and rest.strip():
        raise InputError(f"{path} is damaged or cut short after {len(keys):,} whole vectors.")
    return Rows.of_bytes(keys, numbers, size)


def lines(keys: list[bytes], vectors: Float32s) -> Iterator[bytes]:
    rows = np.ascontiguousarray(vectors, "<f4").view(f"V{4 * vectors.shape[1]}").ravel().tolist()
    return chain.from_iterable(zip(keys, repeat(b" "), rows, repeat(b"\n")))
