"""A matrix as blocks of rows, which threads share out.

The blocks depend on the matrix alone, so the number of threads does not change any result.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from lexloom.arrays import Float32s, Float64s, aligned_zeros
from lexloom.cores import one_blas_thread
from lexloom.nmf.blocks import Block, DenseBlock
from lexloom.nmf.inputs import Values, as_sparse

Result = TypeVar("Result")

# In entries. A smaller block gains less from a thread than handing it over costs.
_SPARSE_BLOCK, _DENSE_BLOCK = 150_000, 250_000
_LEAST_DENSE_ROWS = 32


class Matrix:
    """Subclasses keep their blocks elsewhere, and perhaps the factors too."""

    def __init__(self, values: Values, pool: Executor | None) -> None:
        self.values, self._pool = values, pool
        self.shape: tuple[int, int] = values.shape
        self.entries: Float32s = (
            values.ravel("K") if isinstance(values, np.ndarray) else values.data
        )
        self.blocks, self.lanes = self._divide()

    def like(self, values: Values) -> "Matrix":
        return Matrix(values, self._pool)

    def upload(self, array: Any) -> Any:
        """An array as the blocks' KL steps take it."""
        return array

    def download(self, array: Any) -> Float32s:
        return np.asarray(array)

    def column_sums(self, factor: Any) -> Float64s:
        # Several times quicker than summing down narrow columns.
        return np.asarray(np.ones(len(factor), np.float32) @ factor, np.float64)

    def _divide(self) -> tuple[Sequence[Block], int]:
        """The blocks, and the multiple to which they need a factor's rows padded."""
        if isinstance(values := self.values, np.ndarray):
            step = max(_DENSE_BLOCK // self.shape[1], _LEAST_DENSE_ROWS)
            spans = [slice(start, start + step) for start in range(0, len(values), step)]
            return [DenseBlock(rows, values[rows]) for rows in spans], 1
        from lexloom.kernels.simd import LANES
        from lexloom.nmf.sparse_blocks import sparse_blocks

        return sparse_blocks(values, _SPARSE_BLOCK), LANES

    @cached_property
    def transposed(self) -> "Matrix":
        """It holds each entry once. A sparse original may hold parts, which only a loss minds."""
        turned = self.values.T
        if not isinstance(turned, np.ndarray):
            turned = turned.tocsr()
            turned.sum_duplicates()
        return self.like(turned)

    @property
    def sparse(self) -> "Matrix":
        dense = isinstance(self.values, np.ndarray)
        return self.like(as_sparse(self.values)) if dense else self

    @cached_property
    def total(self) -> float:
        return float(self.entries.sum(dtype=np.float64))

    def map(self, function: Callable[[Any], Result]) -> list[Result]:
        """Call the function on each block, in any order, and list the results in theirs."""
        run = self._pool.map if self._pool and len(self.blocks) > 1 else map
        return list(run(function, self.blocks))

    def times(self, other: Float32s) -> Float32s:
        """`matrix @ other`."""
        wide = widened(other, self.lanes)
        return np.concatenate(self.map(lambda block: block.times(wide)[:, : other.shape[1]]))


def widened(factor: Float32s, lanes: int) -> Float32s:
    """A copy whose rows are padded with zeros to a multiple of `lanes`."""
    rows, size = factor.shape
    wide = aligned_zeros(rows, size + -size % lanes)
    wide[:, :size] = factor
    return wide


@contextmanager
def on_threads(values: Values, workers: int) -> Iterator[Matrix]:
    """The matrix, with threads for as long as the block lasts."""
    with one_blas_thread(), ThreadPoolExecutor(workers) as pool:
        yield Matrix(values, pool if workers > 1 else None)
