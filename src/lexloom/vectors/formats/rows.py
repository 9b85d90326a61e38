"""What every format comes down to, and the limits on it."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexloom.arrays import Float32s
from lexloom.errors import InputError
from lexloom.text.files import is_compressed

MOST_NUMBERS = 100_000
MOST_ROW_BYTES = 1 << 23


class Rows(NamedTuple):
    keys: list[bytes]
    vectors: Float32s

    @classmethod
    def of_bytes(cls, keys: list[bytes], numbers: bytearray, size: int) -> "Rows":
        """Readers grow a bytearray, so they never take more memory than the file has shown."""
        return cls(keys, np.frombuffer(numbers, "<f4").reshape(len(keys), size))


def check_claim(path: Path, count: int, size: int, limit: int | None, least_bytes: int) -> None:
    """Refuse a header that cannot be true. A number takes at least so many bytes."""
    if count < 0 or not 0 < size <= MOST_NUMBERS:
        raise InputError(
            f"{path} announces {count:,} vectors of {size:,} numbers; "
            f"a vector may have from 1 to {MOST_NUMBERS:,}."
        )
    length = path.stat().st_size
    wanted = min(count, limit or count)
    if path.is_file() and wanted * size * least_bytes > length and not is_compressed(path):
        raise InputError(
            f"{path} is cut short or has a wrong header: it announces {count:,} words of "
            f"{size:,} numbers, more than its {length:,} bytes can hold."
        )
