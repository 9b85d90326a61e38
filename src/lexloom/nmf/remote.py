"""A matrix whose blocks of rows live on the workers of a Dask cluster."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor
from contextlib import suppress
from typing import Any

from lexloom.arrays import Float32s
from lexloom.cluster.connection import Cluster
from lexloom.kernels.multiplicative import Terms
from lexloom.nmf.blocks import Block
from lexloom.nmf.inputs import Values, as_sparse
from lexloom.nmf.matrix import Matrix, Result
from lexloom.nmf.sparse_blocks import sparse_blocks

# The machines may have vectors of either width.
_WIDEST_VECTOR = 16


class RemoteMatrix(Matrix):
    """The factors stay here and travel for each step. Dask reruns whatever a lost worker held."""

    def __init__(self, values: Values, pool: Executor | None, cluster: Cluster) -> None:
        self._cluster, self._lock = cluster, threading.Lock()
        self.abandoned = False
        self._shared: dict[int, Any] = {}
        super().__init__(values, pool)

    def like(self, values: Values) -> "RemoteMatrix":
        return RemoteMatrix(values, self._pool, self._cluster)

    def map(self, function: Callable[[Any], Result]) -> list[Result]:
        try:
            return super().map(function)
        except BaseException:
            self.abandoned = True  # or Ctrl-C would wait for workers that may never come
            raise
        finally:
            self._shared.clear()

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        return self._cluster.client.submit(function, *arguments, pure=False)

    def shared(self, factor: object) -> Any:
        """What all blocks of one `map` take is sent once."""
        with self._lock:
            if id(factor) not in self._shared:
                self._shared[id(factor)] = self.call(_Parcel.open, _Parcel(factor))
            return self._shared[id(factor)]

    def _divide(self) -> tuple[list[Block], int]:
        values = as_sparse(self.values)
        spans = [
            b.rows for b in sparse_blocks(values, 1 + values.nnz // len(self._cluster.homes()))
        ]
        return [_RemoteBlock(self, rows, values[rows]) for rows in spans], _WIDEST_VECTOR


class _Parcel:
    """Dask would look for futures inside a tuple, and rebuild it."""

    def __init__(self, contents: object) -> None:
        self.contents = contents

    def open(self) -> object:
        return self.contents


class _RemoteBlock:
    def __init__(self, matrix: RemoteMatrix, rows: slice, values: Any) -> None:
        self.rows, self._matrix, self._block = rows, matrix, matrix.call(_as_block, values)

    def times(self, other: Float32s) -> Float32s:
        product: Float32s = self._call("times", 0, self._matrix.shared(other))
        return product

    def kl_step(
        self, own: Float32s, previous: Float32s, terms: Terms, step: int, measure: bool
    ) -> float:
        return float(
            self._call("kl_step", 2, own, previous, self._matrix.shared(terms), step, measure)
        )

    def kl_solve(self, own: Float32s, terms: Terms, steps: int, tolerance: float) -> None:
        self._call("kl_solve", 1, own, self._matrix.shared(terms), steps, tolerance)

    def _call(self, method: str, changed: int, *arguments: Any) -> Any:
        """The first `changed` arguments are arrays that the method changes in place."""
        future = self._matrix.call(_on_worker, self._block, method, changed, *arguments)
        while not future.done():
            if self._matrix.abandoned:
                raise CancelledError
            with suppress(TimeoutError):
                future.exception(timeout=1)
        result, arrays = future.result()
        for target, array in zip(arguments, arrays, strict=False):
            target[:] = array
        return result


def _as_block(values: Any) -> Block:
    return sparse_blocks(values, 2**62)[0]


def _on_worker(block: Block, method: str, changed: int, *arguments: Any) -> tuple[Any, list[Any]]:
    arrays = [array.copy() for array in arguments[:changed]]
    return getattr(block, method)(*arrays, *arguments[changed:]), arrays
