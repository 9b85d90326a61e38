"""Checking a matrix, and bringing it to the form and scale that the solvers work in."""

import math
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from lexloom.arrays import Float32s
from lexloom.errors import InputError

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Values: TypeAlias = "Float32s | csr_array"


def normalized(matrix: Any, name: str) -> tuple[Values, int]:
    """The matrix over 2**e in float32, with its largest entry near 1, and the even number e.

    That keeps any scale in float32's range, and a power of two changes no digit.
    """
    dense = isinstance(matrix, np.ndarray)
    matrix = matrix if dense else matrix.tocsr()
    entries = matrix if dense else matrix.data
    largest = float(entries.max(initial=0))
    if not (entries.min(initial=0) >= 0 and math.isfinite(largest)):
        raise _bad_entry(matrix, name)
    exponent = max(math.frexp(largest)[1] // 2 * 2, -1022)
    scaled = np.empty(entries.shape, np.float32)
    np.multiply(entries, np.ldexp(1.0, -exponent), out=scaled)
    return (
        scaled if dense else _csr(scaled, matrix.indices, matrix.indptr, matrix.shape)
    ), exponent


def is_quicker_sparse(values: Values) -> bool:
    """Whether the kernels beat NumPy, as they do on mostly zeros and on very few entries."""
    dense = isinstance(values, np.ndarray)
    return not dense or bool(np.count_nonzero(values) < max(values.size // 3, 50_000))


def as_sparse(values: Values) -> "csr_array":
    """Several times quicker than SciPy's own conversion."""
    if not isinstance(values, np.ndarray):
        return values
    kept = values > 0
    columns = np.broadcast_to(np.arange(values.shape[1], dtype=np.int32), values.shape)[kept]
    starts = np.concatenate([[0], np.count_nonzero(kept, axis=1).cumsum()])
    return _csr(values[kept], columns, starts, values.shape)


def _csr(values: Float32s, columns: Any, starts: Any, shape: tuple[int, ...]) -> "csr_array":
    from scipy.sparse import csr_array

    return csr_array((values, columns, starts), shape)


def _bad_entry(matrix: Any, name: str) -> InputError:
    from scipy.sparse import coo_array

    entries = coo_array(matrix)
    first = np.argmin((entries.data >= 0) & np.isfinite(entries.data))
    value = entries.data[first]
    kind = "Negative values" if value < 0 else "NaN or infinite values"
    return InputError(
        f"{kind} in data cannot be factorised: "
        f"{name}[{entries.row[first]}, {entries.col[first]}] is {value:g}."
    )
