"""The array types that the package passes around."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Int32s = NDArray[np.int32]
Int64s = NDArray[np.int64]
UInt32s = NDArray[np.uint32]
Float32s = NDArray[np.float32]
Float64s = NDArray[np.float64]

_CACHE_LINE = 64


def aligned_zeros(*shape: int) -> Float32s:
    """Zeros that start on a cache line, so that no vector load straddles two."""
    size = math.prod(shape)
    floats = np.zeros(size + _CACHE_LINE // 4, np.float32)
    start = -floats.ctypes.data % _CACHE_LINE // 4
    return floats[start : start + size].reshape(shape)


def unit_rows(rows: NDArray[Any]) -> NDArray[Any]:
    """Each row, or a lone vector, divided by its length unless that is 0."""
    if rows.ndim == 1:  # several times quicker, which a single query feels
        return np.asarray(rows / (math.sqrt(rows.dot(rows)) or 1))
    lengths = np.sqrt(np.vecdot(rows, rows))[..., None]
    return np.asarray(rows / np.where(lengths > 0, lengths, 1))


def row_shares(amounts: Float64s) -> Float64s:
    """Each row divided by its sum, unless that is 0."""
    sums = amounts.sum(axis=-1, keepdims=True)
    return np.asarray(amounts / np.where(sums > 0, sums, 1))
