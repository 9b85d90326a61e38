"""A table that several workers train at once, each on a private copy of the rows it needs.

Had the workers taken turns, each would have undone part of the earlier ones' changes: training
pulls a row toward the same optimum wherever it starts. The merge imitates that. After n uses at
rate a, an earlier change has faded by exp(-a n c) along a direction in which the loss has the
curvature c. So rare rows get the sum of all changes, and the most frequent get the last one.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexloom.arrays import Float32s, Int32s, aligned_zeros
from lexloom.kernels.merging import AXES, BLOCK, check_out, merge, tally, translate
from lexloom.kernels.simd import LANES

# The logistic loss has the curvature s(1 - s), about 0.1 on average. Twice that is used, because
# both tables correct the same errors. Merges start to overshoot at a third of this value.
LOGISTIC_CURVATURE = 0.2
# No direction is quite free, since the other table moves too. Tiny vocabularies diverge without it.
_LEAST_MOMENT = 0.02


class Curvature(NamedTuple):
    """How fast one use of a row undoes earlier changes to it, as the merge kernel takes it."""

    axes: Float32s
    stiffness: Float32s

    @classmethod
    def of(cls, partners: Float32s, rate: float) -> "Curvature":
        """`partners` is a sample of the vectors that a table's rows were multiplied with, and
        `rate` is the learning rate times the number of such products in one use.
        """
        axes, curvature = principal_curvature(partners)
        return cls(axes, curvature * np.float32(rate * LOGISTIC_CURVATURE))


class Replicas:
    """The workers' copies of one table."""

    def __init__(self, table: Float32s, workers: int, most_rows: int) -> None:
        self._table = table
        # Memory is only taken up as far as it is written to.
        capacity = min(most_rows, len(table))
        self._copies = aligned_zeros(workers, capacity, table.shape[1])
        self._rows = np.zeros((workers, capacity + 1), np.int32)
        self._uses = np.zeros_like(self._rows)
        self._sizes = [0] * workers

    def check_out(self, worker: int, *needs: tuple[Int32s, int]) -> tuple[Float32s, list[Int32s]]:
        """Copy rows for a worker, and return the copy and the ids as places in it.

        A need is an array of row ids, with the number of uses that each entry stands for.
        """
        uses = np.zeros(len(self._table), np.int32)
        for ids, weight in needs:
            tally(ids, weight, uses)
        copy = self._copies[worker]
        self._sizes[worker] = check_out(
            self._table, uses, self._rows[worker], self._uses[worker], copy
        )
        place_of_row = uses  # as the kernel has left it
        places = [np.empty_like(ids) for ids, _ in needs]
        for (ids, _), out in zip(needs, places, strict=True):
            translate(ids, place_of_row, out)
        return copy, places

    def merges(self, curvature: Curvature) -> Iterator[Callable[[], None]]:
        """Tasks that together merge all copies. They may run in any order, or at once."""
        # The frequent rows, which come first, are the most work.
        edges = (np.linspace(0, 1, 2 * len(self._sizes) + 1) ** 2 * len(self._table)).astype(
            np.int32
        )
        slots = [
            rows[:size].searchsorted(edges)
            for rows, size in zip(self._rows, self._sizes, strict=True)
        ]
        for starts, ends in pairwise(np.transpose(slots)):
            scratch = aligned_zeros(BLOCK, self._table.shape[1])
            yield partial(
                merge,
                self._table,
                self._copies,
                self._rows,
                self._uses,
                starts.copy(),
                ends.copy(),
                *curvature,
                scratch,
            )


def principal_curvature(partners: Float32s) -> tuple[Float32s, Float32s]:
    """The AXES main axes of the partners' second moment; their values, and one for the rest."""
    moment = (partners.T @ partners).astype(np.float64) / len(partners)
    basis = np.resize(partners, (AXES, len(moment))).T
    for _ in range(3):
        basis = np.linalg.qr(moment @ basis).Q
    values, turn = np.linalg.eigh(basis.T @ moment @ basis)
    values, axes = np.maximum(values[::-1], 0), (basis @ turn).T[::-1]
    remainder = moment - (axes.T * values) @ axes
    # Weighted toward the larger values: too little fading is unstable, too much merely slow.
    rest = min(np.square(remainder).sum() / max(np.trace(remainder), 1e-30), values[-1])
    curvature = np.full((2, LANES), rest, np.float32)
    curvature[0, :AXES] = values
    return axes.astype(np.float32, order="C"), np.maximum(curvature, _LEAST_MOMENT)
