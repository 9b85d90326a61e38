"""Rows of a sparse matrix, on kernels that visit only the non-zeros."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from lexloom.arrays import Float32s, Int32s, Int64s
from lexloom.kernels.multiplicative import Terms
from lexloom.kernels.simd import LANES
from lexloom.kernels.sparse import kl_steps, multiply

# A row takes about as long as this many non-zeros, on top of its own.
_ROW_WORK = 16


class SparseBlock:
    def __init__(self, rows: slice, starts: Int64s, columns: Int32s, values: Float32s) -> None:
        """The arrays cover the whole matrix."""
        self.rows = rows
        self._entries = starts[rows.start : rows.stop + 1], columns, values

    def times(self, other: Float32s) -> Float32s:
        product = np.empty((self.rows.stop - self.rows.start, other.shape[1]), np.float32)
        multiply(*self._entries, other, product)
        return product

    def kl_step(
        self, own: Float32s, previous: Float32s, terms: Terms, step: int, measure: bool
    ) -> float:
        return kl_steps(*self._entries, own, previous, terms, step, 1, 0.0, measure)

    def kl_solve(self, own: Float32s, terms: Terms, steps: int, tolerance: float) -> None:
        """Step each row until it settles, whatever the other rows do."""
        kl_steps(*self._entries, own, own.copy(), terms, 0, steps, tolerance, False)


def sparse_blocks(matrix: csr_array, block_work: int) -> list[SparseBlock]:
    """Blocks that each take about as long as `block_work` non-zeros."""
    starts = matrix.indptr.astype(np.int64)
    columns = np.concatenate([matrix.indices, np.zeros(LANES, np.int32)], dtype=np.int32)
    values = np.concatenate([matrix.data, np.zeros(LANES, np.float32)])
    work = starts + _ROW_WORK * np.arange(len(starts))
    edges = np.unique(work.searchsorted(np.linspace(0, work[-1], 2 + work[-1] // block_work)))
    return [
        SparseBlock(slice(start, stop), starts, columns, values)
        for start, stop in pairwise(edges.tolist())
    ]
