"""fastText's .bin: its settings, its dictionary, the rows of words and buckets, the output rows."""

import re
import struct
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from lexloom.arrays import Float32s
from lexloom.errors import InputError
from lexloom.vectors.formats.rows import MOST_ROW_BYTES, Rows, check_claim
from lexloom.vectors.subwords import Subwords, ngram_hashes

MAGIC = struct.pack("<i", 793712314)
_HEADER, _MATRIX = struct.Struct("<14id3i2q"), struct.Struct("<?2q")
_ENTRY = re.compile(rb"([^\0]*+)\0(.{8}).", re.DOTALL)
_NEWEST, _SUPERVISED, _NEGATIVE_SAMPLING, _END_OF_LINE = 12, 3, 2, b"</s>"
_WORDS_AT_ONCE = 1 << 15


class _Stream:
    def __init__(self, path: Path, blocks: Iterator[bytes]) -> None:
        self.path, self._blocks, self._held, self._at = path, blocks, b"", 0

    def take(self, size: int) -> bytearray:
        taken = bytearray()
        while len(taken) < size:
            if self._at == len(self._held):
                self._refill()
            piece = memoryview(self._held)[self._at : self._at + size - len(taken)]
            taken += piece
            self._at += len(piece)
        return taken

    def entry(self) -> tuple[bytes, bytes]:
        while not (found := _ENTRY.match(self._held, self._at)):
            self._refill()
        self._at = found.end()
        return found[1], found[2]

    def matrix(self, rows: int, size: int) -> Float32s:
        quantized, *shape = _MATRIX.unpack(self.take(_MATRIX.size))
        if quantized:
            raise _quantized(self.path)
        if shape != [rows, size]:
            raise InputError(f"{self.path} is damaged: a table does not fit the header.")
        return np.frombuffer(self.take(4 * rows * size), "<f4").reshape(rows, size)

    def _refill(self) -> None:
        if not (block := next(self._blocks, b"")) or len(self._held) - self._at > MOST_ROW_BYTES:
            raise InputError(f"{self.path} is a fastText model that is damaged or cut short.")
        self._held, self._at = self._held[self._at :] + block, 0


def read(path: Path, blocks: Iterator[bytes], limit: int | None) -> tuple[Rows, dict[str, Any]]:
    """The words with their n-grams added in, and further fields of a `Model`."""
    stream = _Stream(path, blocks)
    header = _HEADER.unpack(stream.take(_HEADER.size))
    _, version, size, _, _, _, _, _, loss, model, buckets, min_n, max_n, _, _ = header[:15]
    entries, count, _, _, pruned = header[15:]
    if version > _NEWEST:
        raise InputError(
            f"{path} has version {version} of fastText's format; {_NEWEST} is the last known."
        )
    if pruned >= 0:
        raise _quantized(path)
    if min(buckets, count, entries - count) < 0 or max_n > 1000:
        raise InputError(f"{path} is damaged: its header is impossible.")
    check_claim(path, count + buckets, size, None, 4)
    dictionary = [stream.entry() for _ in range(entries)][:count][:limit]
    keys, table = [key for key, _ in dictionary], stream.matrix(count + buckets, size)
    fields: dict[str, Any] = {
        "counts": np.frombuffer(b"".join(n for _, n in dictionary), "<i8").copy()
    }
    if model != _SUPERVISED:
        outputs = stream.matrix(count, size)[:limit]
        fields |= {"output_vectors": outputs} if loss == _NEGATIVE_SAMPLING else {}
    if not buckets or max_n <= 0 or (model == _SUPERVISED and version < _NEWEST):
        return Rows(keys, table[: len(keys)].copy()), fields
    subwords = Subwords(max(min_n, 1), max_n, table[count:], np.zeros(size, np.float32))
    for start in range(0, len(keys), _WORDS_AT_ONCE):
        some = keys[start : start + _WORDS_AT_ONCE]
        _add_ngrams(table[start : start + len(some)], some, subwords)
    return Rows(keys, table[: len(keys)]), fields | {"subwords": subwords}


def _add_ngrams(rows: Float32s, keys: list[bytes], subwords: Subwords) -> None:
    from scipy.sparse import csr_array

    sizes = subwords.min_n, subwords.max_n
    hashes = [
        [] if k == _END_OF_LINE else ngram_hashes(k.decode(errors="replace"), *sizes) for k in keys
    ]
    starts = np.cumsum([0, *map(len, hashes)])
    buckets = np.fromiter(chain.from_iterable(hashes), np.int64) % len(subwords.vectors)
    ones, shape = np.ones(len(buckets), np.float32), (len(keys), len(subwords.vectors))
    rows += csr_array((ones, buckets, starts), shape) @ subwords.vectors
    rows /= 1 + np.diff(starts)[:, None]


def _quantized(path: Path) -> InputError:
    return InputError(
        f"{path} is a quantised fastText model (.ftz); load its .bin or .vec instead."
    )
