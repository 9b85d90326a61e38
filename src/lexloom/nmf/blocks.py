"""What the solvers need of some rows of a matrix, and the dense form of it."""

from typing import Any, Protocol

import numpy as np

from lexloom.arrays import Float32s
from lexloom.kernels.multiplicative import TINY, Terms, best_scale, extrapolated, stepped


class Block(Protocol):
    rows: slice
    """Where in the matrix the block lies."""

    def times(self, other: Float32s) -> Float32s:
        """`block @ other`."""

    def kl_step(
        self, own: Float32s, previous: Float32s, terms: Terms, step: int, measure: bool
    ) -> float:
        """Step the block's rows of a factor, and return Σ x ln(x / wh) from before, if asked to.

        `previous` holds the last step's result without momentum. Both change in place.
        """


class DenseBlock:
    """Plain NumPy, so that a small problem does not wait for Numba to load."""

    def __init__(self, rows: slice, values: Float32s) -> None:
        self.rows, self._values = rows, np.ascontiguousarray(values)

    def times(self, other: Float32s) -> Float32s:
        return self._values @ other

    def kl_step(
        self, own: Float32s, previous: Float32s, terms: Terms, step: int, measure: bool
    ) -> float:
        ratios = own @ terms.other.T
        np.divide(self._values, ratios, out=ratios)
        take_step(own, previous, ratios @ terms.other, terms, step, np.vecdot)
        if not measure:
            return 0.0
        ratios += TINY
        return float(np.vecdot(self._values, np.log(ratios, out=ratios)).sum(dtype=np.float64))


def take_step(own: Any, previous: Any, gains: Any, terms: Terms, step: int, dot: Any) -> None:
    """The KL step for whole arrays or tensors, given `dot` for the products of their rows."""
    _, costs, floors, l2, lift = terms
    totals = dot(own, gains)[:, None]
    new = stepped(own, gains, costs, l2, totals * lift)
    ahead = extrapolated(new, previous, step)
    cost, squares = (ahead @ costs)[:, None], dot(ahead, ahead)[:, None]
    previous[:], own[:] = new, ahead * best_scale(totals, cost, squares, l2) + floors
