"""Arrays that stay in memory while they are few, and else go to a temporary file."""

import mmap
import tempfile
import weakref
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexloom.arrays import Int32s

MOST_IN_MEMORY = 1 << 27  # bytes
_PIECE = 1 << 22  # tokens


class Place(NamedTuple):
    offset: int
    size: int
    dtype: np.dtype[Any]


class Tape:
    """The file has no name, so nothing is left of it however the process ends."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(MOST_IN_MEMORY)  # noqa: SIM115
        self._end = 0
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
        self._file.seek(place.offset + start * place.dtype.itemsize)
        self._file.readinto(array.data)
        return array

    def as_tokens(self) -> Int32s:
        """All that was appended. A large tape is mapped, not read."""
        if self._end <= MOST_IN_MEMORY:
            return self.read(Place(0, self._end // 4, np.dtype(np.int32)))
        return np.ndarray(self._end // 4, np.int32, mmap.mmap(self._file.fileno(), self._end))


def release(tokens: Int32s) -> None:
    """Give back the memory of mapped tokens. They are read again as they are needed."""
    if isinstance(tokens.base, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        tokens.base.madvise(mmap.MADV_DONTNEED)


def in_pieces(tokens: Int32s) -> Iterator[Int32s]:
    """Go through tokens without holding them all."""
    for start in range(0, len(tokens), _PIECE):
        yield tokens[start : start + _PIECE]
        release(tokens)
