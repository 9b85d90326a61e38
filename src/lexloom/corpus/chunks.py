"""Tokenising large text by numbering its chunks: the runs of characters between spaces."""

from typing import NamedTuple

import numpy as np

from lexloom.arrays import Bytes, Int32s
from lexloom.kernels.interning import NEWLINE_ID, PADDING, intern_chunks, replace_bytes

_FIRST_CAPACITY = 1 << 15
_SPACES = np.full(1 + PADDING, ord(" "), np.uint8)


class Chunks(NamedTuple):
    """A text as the ids of its chunks."""

    ids: Int32s
    new: list[str]
    """The chunks not seen before, in the order of their ids."""


class ChunkInterner:
    """Gives each distinct chunk the next free id. A newline is the chunk NEWLINE_ID."""

    def __init__(self, replacements: Bytes | None = None) -> None:
        """`replacements` is a table for `replace_bytes`, through which all text goes first."""
        self._replacements = replacements
        self._known = NEWLINE_ID + 1
        self._table = np.zeros((2 * _FIRST_CAPACITY, 2), np.int64)
        self._starts = np.zeros(_FIRST_CAPACITY, np.int64)
        self._spellings = np.zeros(PADDING, np.uint8)

    def intern(self, text: str) -> Chunks:
        """Most of this runs without the GIL."""
        encoded = np.frombuffer(text.encode(errors="surrogatepass"), np.uint8)
        data = np.concatenate([encoded, _SPACES])
        if self._replacements is not None:
            replace_bytes(data, self._replacements)
        used = self._starts[self._known]
        if len(self._spellings) < used + len(data):
            self._spellings = np.pad(self._spellings[:used], (0, used + len(data)))
        ids = np.empty(len(data), np.int32)
        position = size = 0
        while position < len(data) - PADDING:
            if self._known == len(self._starts) - 1:
                self._grow()
            position, self._known, size = intern_chunks(
                data, position, self._table, self._spellings, self._starts, self._known, ids, size
            )
        new = self._spellings[used : self._starts[self._known]].tobytes()
        return Chunks(ids[:size], new.decode(errors="surrogatepass").split("\n")[:-1])

    def _grow(self) -> None:
        """Make room by interning the known chunks again, which gives them the same ids."""
        spelt = self._spellings[: self._starts[self._known] + PADDING].copy()
        self._table = np.zeros((4 * len(self._table), 2), np.int64)
        self._starts = np.zeros(4 * len(self._starts), np.int64)
        ids = np.empty(2 * self._known, np.int32)
        intern_chunks(spelt, 0, self._table, self._spellings, self._starts, NEWLINE_ID + 1, ids, 0)
