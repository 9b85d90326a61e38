"""The loss ½ Σ (x − wh)², by alternating least squares in columns (HALS) with momentum."""

import math
from collections.abc import Iterator

import numpy as np

from lexloom.arrays import Float32s, Float64s, aligned_zeros
from lexloom.kernels.hals import SCRATCH_ROWS, descend
from lexloom.kernels.simd import LANES
from lexloom.nmf.blocks import Block
from lexloom.nmf.matrix import Matrix, widened
from lexloom.nmf.penalty import Penalties, Penalty
from lexloom.nmf.starts import Factors

DEGREE = 2
_SWEEPS, _TOLERANCE = 4, 1e-3
_SOLVE_SWEEPS, _SOLVE_TOLERANCE = 1000, 1e-6
_FIRST_MOMENTUM, _GROWTH, _SHRINKAGE, _LIMIT_GROWTH = 0.5, 1.05, 1.5, 1.01


def iterate(
    matrix: Matrix, start: Factors, penalties: Penalties
) -> Iterator[tuple[float, Factors]]:
    """Yield the penalised loss after each iteration, and views of W and Hᵀ.

    The momentum follows Ang and Gillis (2019): it grows while the loss falls, and else starts anew.
    """
    topics, constant = start[0].shape[1], ceiling(matrix)
    w, h = (widened(factor, max(LANES, matrix.lanes)) for factor in start)
    last_w, last_h, h_gram = w.copy(), h.copy(), _gram(h, topics)
    momentum, limit, best = 0.0, 1.0, math.inf
    while True:
        w_gram, _ = _step(matrix, w, last_w, h, h_gram, penalties[0], momentum)
        h_gram, overlap = _step(matrix.transposed, h, last_h, w, w_gram, penalties[1], momentum)
        loss = constant - overlap + float(np.vdot(w_gram, h_gram)) / 2
        loss += penalties[0].on(w) + penalties[1].on(h)
        yield loss, (w[:, :topics], h[:, :topics])
        if loss > best:
            w[:], h[:], h_gram = last_w, last_h, _gram(last_h, topics)
            momentum, limit = momentum / _SHRINKAGE, momentum
        else:
            momentum = min(momentum * _GROWTH or _FIRST_MOMENTUM, limit)
            limit = min(limit * _LIMIT_GROWTH, 1.0)
        best = loss


def solve(matrix: Matrix, h: Float32s, penalty: Penalty) -> Float32s:
    """The best W for this Hᵀ, each row on its own."""
    topics, wide = h.shape[1], widened(h, max(LANES, matrix.lanes))
    w, gram = aligned_zeros(matrix.shape[0], wide.shape[1]), _gram(wide, topics)

    def solve_block(block: Block) -> None:
        _descend(w[block.rows], block.times(wide), gram, penalty, _SOLVE_SWEEPS, _SOLVE_TOLERANCE)

    matrix.map(solve_block)
    return w[:, :topics]


def loss(matrix: Matrix, factors: Factors) -> float:
    """The loss without penalties."""
    w, h = (factor.astype(np.float64) for factor in factors)
    overlap = np.vdot(matrix.times(factors[1]), w)
    return ceiling(matrix) - float(overlap - np.vdot(w.T @ w, h.T @ h) / 2)


def ceiling(matrix: Matrix) -> float:
    """The loss of factors that are zero."""
    entries = matrix.transposed.entries
    return float(np.einsum("i,i", entries, entries, dtype=np.float64)) / 2


def _step(
    matrix: Matrix,
    own: Float32s,
    previous: Float32s,
    other: Float32s,
    gram: Float64s,
    penalty: Penalty,
    momentum: float,
) -> tuple[Float64s, float]:
    """Improve a factor. Return its new Gram matrix, and Σ x wh."""

    def step_block(block: Block) -> tuple[Float64s, float]:
        rows, last, targets = own[block.rows], previous[block.rows], block.times(other)
        _descend(rows, targets, gram, penalty, _SWEEPS, _TOLERANCE)
        ahead = rows - last
        last[:] = rows
        ahead *= momentum
        ahead += rows
        np.maximum(ahead, 0, out=rows)
        return _gram(rows, len(gram)), float(np.vdot(rows, targets))

    grams, overlaps = zip(*matrix.map(step_block), strict=True)
    return sum(grams[1:], grams[0]), sum(overlaps)


def _descend(
    own: Float32s,
    targets: Float32s,
    gram: Float64s,
    penalty: Penalty,
    sweeps: int,
    tolerance: float,
) -> None:
    if any(penalty):
        targets, gram = targets - penalty.l1, gram + penalty.l2 * np.eye(len(gram))
    scratch = np.empty((SCRATCH_ROWS, own.shape[1]), np.float32)
    descend(own, targets, gram.astype(np.float32), sweeps, tolerance, scratch)


def _gram(factor: Float32s, topics: int) -> Float64s:
    return (factor.T @ factor)[:topics, :topics].astype(np.float64)
