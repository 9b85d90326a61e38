"""Factorising a matrix, and fitting new rows to its topics. Callers have checked the options."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, Protocol

import numpy as np

from lexloom.arrays import Float32s, Float64s
from lexloom.nmf import kl
from lexloom.nmf.inputs import as_sparse, is_quicker_sparse, normalized
from lexloom.nmf.matrix import Matrix
from lexloom.nmf.penalty import NO_PENALTY, Penalties, Penalty
from lexloom.nmf.places import Elsewhere, placed
from lexloom.nmf.starts import Factors, Start, start

Loss = Literal["kl", "frobenius"]
MOST_TOPICS = 5_000
# Iterations over which progress is judged, since momentum makes a single one erratic.
_PATIENCE = 5
# As shares of the largest loss and of the largest entry: what float32 cannot tell from nothing.
_RESOLUTION, _NEGLIGIBLE = 1e-9, 1e-13


class Solver(Protocol):
    """The module of a loss."""

    DEGREE: int
    """The loss grows with the matrix's scale to this power."""

    def iterate(
        self, matrix: Matrix, start: Factors, penalties: Penalties
    ) -> Iterator[tuple[float, Factors]]: ...
    def solve(self, matrix: Matrix, h: Float32s, penalty: Penalty) -> Float32s: ...
    def loss(self, matrix: Matrix, factors: Factors) -> float: ...
    def ceiling(self, matrix: Matrix) -> float: ...


@dataclass(frozen=True)
class Factorization:
    w: Float64s
    h: Float64s
    """With a row for each topic."""
    history: list[float]
    """The loss in each iteration, with penalties."""
    loss: float
    """Of `w` and `h`, without penalties."""
    converged: bool

    @property
    def masses(self) -> Float64s:
        """How much of the matrix's sum each topic accounts for."""
        return np.asarray(self.w.sum(axis=0) * self.h.sum(axis=1))


def factorize(
    values: Any,
    topics: int,
    loss: Loss = "kl",
    *,
    init: Start | tuple[Float64s, Float64s] | None = None,
    penalties: Penalties = (NO_PENALTY, NO_PENALTY),
    tolerance: float = 1e-4,
    max_iterations: int = 200,
    seed: int = 1,
    workers: int = 1,
    settle: bool = True,
    elsewhere: Elsewhere = Elsewhere(),
) -> Factorization:
    """Factorise a NumPy or SciPy matrix. `init` is a kind of start, or W and H.

    With `settle`, W is in the end what `project` gives. That needs Numba even for a small matrix.
    """
    solver = _solver(loss)
    values, exponent = normalized(values, "X")
    if settle and is_quicker_sparse(values):
        values = as_sparse(values)
    loss_exponent, half = exponent * solver.DEGREE, exponent // 2
    with placed(values, workers, elsewhere) as matrix:
        if isinstance(init, tuple):
            w, h = (np.ldexp(factor, -half).astype(np.float32) for factor in (init[0], init[1].T))
        else:
            init = init or ("nndsvda" if topics <= min(matrix.shape) else "random")
            w, h = start(matrix, topics, init, np.random.default_rng(seed))
        on_w, on_h = (penalty.rescaled(half, loss_exponent) for penalty in penalties)
        history, converged, ceiling = list[float](), False, solver.ceiling(matrix)
        for current, factors in islice(
            solver.iterate(matrix, (w, h), (on_w, on_h)), max_iterations
        ):
            history.append(current)
            w, h = factors
            if converged := _has_converged(history, tolerance, ceiling):
                break
        w, h = matrix.download(w), _cleaned(matrix.download(h))
        if settle:
            w = _solve(solver, matrix, h, on_w)
        final = max(solver.loss(matrix, (w, h)), 0.0)
    with np.errstate(over="ignore"):
        *history, final = np.ldexp([*np.maximum(history, 0), final], loss_exponent).tolist()
    return Factorization(_restored(w, half), _restored(h.T, half), history, final, converged)


def project(
    values: Any,
    h: Float64s,
    loss: Loss = "kl",
    penalty: Penalty = NO_PENALTY,
    workers: int = 1,
    elsewhere: Elsewhere = Elsewhere(),
) -> Float64s:
    """The best W for a matrix and fixed topics. No row's result depends on the other rows."""
    solver = _solver(loss)
    (values, exponent), (topics, h_exponent) = normalized(values, "X"), normalized(h, "H")
    penalty = penalty.rescaled(exponent - h_exponent, exponent * solver.DEGREE)
    with placed(as_sparse(values), workers, elsewhere) as matrix:
        return _restored(_solve(solver, matrix, topics.T, penalty), exponent - h_exponent)


def _solver(loss: Loss) -> Solver:
    if loss == "kl":
        return kl
    from lexloom.nmf import frobenius  # loads Numba

    return frobenius


def _has_converged(history: list[float], tolerance: float, ceiling: float) -> bool:
    if len(history) <= _PATIENCE or not tolerance:
        return False
    recent = history[-1 - _PATIENCE :]
    # Topics explain little of a sparse matrix, and progress has to be judged against that little.
    yardstick = min(recent[-1], abs(ceiling - recent[-1]))
    return max(recent) - min(recent) <= _PATIENCE * (tolerance * yardstick + _RESOLUTION * ceiling)


def _solve(solver: Solver, matrix: Matrix, h: Float32s, penalty: Penalty) -> Float32s:
    # In the sparse form, since the BLAS rounds a row's products differently in another batch.
    return _cleaned(solver.solve(matrix.sparse, h, penalty))


def _cleaned(factor: Float32s) -> Float32s:
    return np.asarray(factor * (factor > _NEGLIGIBLE))


def _restored(factor: Float32s, exponent: int) -> Float64s:
    return np.multiply(factor, math.ldexp(1, exponent), dtype=np.float64, order="C")
