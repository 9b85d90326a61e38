"""The array types that the package passes around."""

import math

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
