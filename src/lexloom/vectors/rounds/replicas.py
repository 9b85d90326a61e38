"""A table that several workers train at once, each on a private copy of the rows it needs.

Had the workers taken turns, each would have undone part of the earlier ones' changes: training
pulls a row toward the same optimum wherever it starts. The merge imitates that. After n uses at
rate a, an earlier change has faded by exp(-a n c) along a direction in which the loss has the
curvature c. So rare rows get the sum of all changes, and the most frequent get the last one.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexloom.arrays import Float32s, Int32s, Int64s, aligned_zeros
from lexloom.kernels.merging import AXES, BLOCK, copy_rows, merge, pack_uses, tally, translate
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


class Claim(NamedTuple):
    """The rows of a table that a worker needs, in order, and how often."""

    rows: Int32s
    uses: Int32s


def claim(size: int, *needs: tuple[Int32s, int]) -> tuple[Claim, list[Int32s]]:
    """Also each need's ids as places in the claim.

    A need is an array of row ids, with the number of uses that each entry stands for.
    """
    uses = np.zeros(size, np.int32)
    for ids, weight in needs:
        tally(ids, weight, uses)
    rows, row_uses = np.empty((2, min(sum(len(ids) for ids, _ in needs), size) + 1), np.int32)
    count, place_of_row = pack_uses(uses, rows, row_uses), uses
    places = [np.empty_like(ids) for ids, _ in needs]
    for (ids, _), out in zip(needs, places, strict=True):
        translate(ids, place_of_row, out)
    return Claim(rows[:count], row_uses[:count]), places


class Replicas:
    """The copies that the threads have of one table."""

    def __init__(self, table: Float32s, workers: int, most_rows: int) -> None:
        self._table, self._capacity = table, min(most_rows, len(table))
        # Memory is only taken up as far as it is written to.
        self._copies = aligned_zeros(workers * self._capacity, table.shape[1])
        self._claims = [claim(0)[0]] * workers

    def check_out(self, worker: int, wanted: Claim) -> Float32s:
        self._claims[worker] = wanted
        copy_rows(self._table, wanted.rows, copy := self._copies[worker * self._capacity :])
        return copy

    def merges(self, curvature: Curvature) -> Iterator[Callable[[], None]]:
        firsts, tasks = np.arange(len(self._claims)) * self._capacity, 2 * len(self._claims)
        return merge_copies(self._table, self._copies, firsts, self._claims, curvature, tasks)


def merge_copies(
    table: Float32s,
    copies: Float32s,
    firsts: Int64s,
    claims: Sequence[Claim],
    curvature: Curvature,
    tasks: int,
) -> Iterator[Callable[[], None]]:
    """Tasks that together merge the copies, in any order or at once. Each starts at its first."""
    rows, uses = map(np.concatenate, zip(*claims, strict=True))
    offsets = np.cumsum([0, *(len(one.rows) for one in claims)])[:-1]
    # The frequent rows, which come first, are the most work.
    edges = (np.linspace(0, 1, tasks + 1) ** 2 * len(table)).astype(np.int32)
    slots = np.transpose([one.rows.searchsorted(edges) for one in claims]) + offsets
    for starts, ends in pairwise(slots):
        entries = firsts - offsets, rows, uses, starts.copy(), ends.copy()
        yield partial(
            merge, table, copies, *entries, *curvature, aligned_zeros(BLOCK, table.shape[1])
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
