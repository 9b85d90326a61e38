"""Arrays that stay in memory while they are few, and else go to a temporary file."""

import mmap
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexloom.arrays import Int32s, Int64s
from lexloom.kernels.interning import SENTENCE_END

MOST_IN_MEMORY = 1 << 25  # bytes
_PIECE = 1 << 20  # tokens


class Place(NamedTuple):
    offset: int
    size: int
    dtype: np.dtype[Any]


class Tape:
    """The file has no name, so nothing is left of it however the process ends."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(MOST_IN_MEMORY, buffering=4096)  # noqa: SIM115
        self._end, self._lock = 0, threading.Lock()
        weakref.finalize(self, self._file.close)

    def append(self, array: NDArray[Any]) -> Place:
        try:
            self._file.seek(self._end)
            self._file.write(np.ascontiguousarray(array).data)
            self._file.flush()
        except OSError as error:
            raise OSError(
                f"Cannot keep the corpus in {tempfile.gettempdir()} ({error.strerror}); "
                "set TMPDIR to a folder with room for 8 bytes a token."
            ) from error
        self._end += array.nbytes
        return Place(self._end - array.nbytes, len(array), array.dtype)

    def read(self, place: Place, start: int = 0, stop: int | None = None) -> NDArray[Any]:
        array = np.empty((place.size if stop is None else stop) - start, place.dtype)
        self.read_into([(place.offset + start * place.dtype.itemsize, array.data)])
        return array

    def read_into(self, targets: Iterable[tuple[int, memoryview]]) -> None:
        """Fill each from its offset."""
        with self._lock:
            for offset, target in targets:
                self._file.seek(offset)
                self._file.readinto(target)

    def as_tokens(self) -> Int32s:
        """All that was appended. A large tape is mapped, not read."""
        if self._end <= MOST_IN_MEMORY:
            return self.read(Place(0, self._end // 4, np.dtype(np.int32)))
        mapping = _Mapping(self._file.fileno(), self._end)
        mapping.tape = self
        return np.ndarray(self._end // 4, np.int32, mapping)


class _Mapping(mmap.mmap):
    tape: Tape


class Pieces:
    """A list of arrays of ids, on a tape."""

    def __init__(self, pieces: Iterable[Int32s] = ()) -> None:
        self._tape = Tape()
        self._places = list(map(self._tape.append, pieces))

    def append(self, piece: Int32s) -> None:
        self._places.append(self._tape.append(piece))

    def __iter__(self) -> Iterator[Int32s]:
        return map(self._tape.read, self._places)

    def __reduce__(self) -> tuple[type, tuple[list[Int32s]]]:
        return Pieces, (list(self),)


def is_mapped(tokens: Int32s) -> bool:
    return isinstance(tokens.base, _Mapping)


def in_pieces(tokens: Int32s) -> Iterator[Int32s]:
    """Go through tokens without holding them all."""
    for start in range(0, len(tokens), _PIECE):
        yield gather_blocks(tokens, np.array([start]), _PIECE, 0)[0][
            : min(_PIECE, len(tokens) - start)
        ]


def gather_blocks(tokens: Int32s, starts: Int64s, size: int, margin: int) -> tuple[Int32s, Int64s]:
    """Copy blocks with their margins into one array, and say where they start in it.

    A mapped file is read instead, since touching one block of it can bring megabytes into memory.
    """
    width = size + 2 * margin + 1
    blocks = np.full(len(starts) * width, SENTENCE_END, np.int32)
    places, firsts = np.arange(len(starts)) * width + margin, np.maximum(starts - margin, 0)
    lengths = np.minimum(starts + size + margin, len(tokens)) - firsts
    spans = zip(firsts.tolist(), (places - starts + firsts).tolist(), lengths.tolist(), strict=True)
    if isinstance(tokens.base, _Mapping):
        view = blocks.data
        tokens.base.tape.read_into((4 * first, view[at : at + n]) for first, at, n in spans)
    else:
        for first, at, n in spans:
            blocks[at : at + n] = tokens[first : first + n]
    return blocks, places
