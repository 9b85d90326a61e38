"""The Kullback-Leibler loss Σ x ln(x / wh) − x + wh, by multiplicative steps with momentum."""

import math
from collections.abc import Iterator
from itertools import count

import numpy as np

from lexloom.arrays import Float32s, Float64s
from lexloom.kernels.multiplicative import FLOOR, TINY, Terms
from lexloom.nmf.blocks import Block
from lexloom.nmf.matrix import Matrix, widened
from lexloom.nmf.penalty import NO_PENALTY, Penalties, Penalty
from lexloom.nmf.starts import Factors

DEGREE = 1
_SOLVE_STEPS, _SOLVE_TOLERANCE = 500, 1e-4


def iterate(
    matrix: Matrix, start: Factors, penalties: Penalties
) -> Iterator[tuple[float, Factors]]:
    """Yield the penalised loss halfway through each iteration, and views of W and Hᵀ after it."""
    topics = start[0].shape[1]
    w, h = (widened(factor + FLOOR, matrix.lanes) for factor in start)
    last_w, last_h, h_sums = w.copy(), h.copy(), _sums(h)
    for step in count():
        terms = _terms(h, h_sums, topics, penalties[0])
        w_sums, _ = _step(matrix, w, last_w, terms, step, measure=False)
        loss = w_sums @ h_sums - matrix.total + penalties[0].on(w) + penalties[1].on(h)
        terms = _terms(w, w_sums, topics, penalties[1])
        h_sums, logs = _step(matrix.transposed, h, last_h, terms, step, measure=True)
        yield float(loss + logs), (w[:, :topics], h[:, :topics])


def solve(matrix: Matrix, h: Float32s, penalty: Penalty) -> Float32s:
    """The best W for a sparse matrix and this Hᵀ, each row on its own."""
    topics, wide = h.shape[1], widened(h, matrix.lanes)
    terms = _terms(wide, _sums(wide), topics, penalty)
    w = widened(np.ones((matrix.shape[0], topics), np.float32), matrix.lanes)
    matrix.map(lambda block: block.kl_solve(w[block.rows], terms, _SOLVE_STEPS, _SOLVE_TOLERANCE))
    return w[:, :topics]


def loss(matrix: Matrix, factors: Factors) -> float:
    """The loss without penalties."""
    w, h = (widened(factor + FLOOR, matrix.lanes) for factor in factors)
    w_sums = _sums(w)
    fitted, terms = w_sums @ _sums(h), _terms(w, w_sums, factors[0].shape[1], NO_PENALTY)
    _, logs = _step(matrix.transposed, h, h.copy(), terms, 0, measure=True)
    return float(fitted - matrix.total + logs)


def ceiling(matrix: Matrix) -> float:
    """The loss of the matrix's mean in every cell."""
    entries = matrix.transposed.entries
    logs = np.log(entries * (math.prod(matrix.shape) / (matrix.total + TINY)) + TINY)
    return float(entries @ logs)


def _step(
    matrix: Matrix, own: Float32s, previous: Float32s, terms: Terms, step: int, measure: bool
) -> tuple[Float64s, float]:
    """Step a factor. Return its new column sums, and what the blocks measured."""

    def step_block(block: Block) -> tuple[Float64s, float]:
        logs = block.kl_step(own[block.rows], previous[block.rows], terms, step, measure)
        return _sums(own[block.rows]), logs

    sums, logs = zip(*matrix.map(step_block), strict=True)
    return sum(sums[1:], sums[0]), sum(logs)


def _terms(other: Float32s, sums: Float64s, topics: int, penalty: Penalty) -> Terms:
    floors = np.zeros(len(sums), np.float32)
    floors[:topics] = FLOOR
    costs = (sums + (penalty.l1 + TINY)).astype(np.float32)
    return Terms(other, costs, floors, penalty.l2, 1 / topics)


def _sums(factor: Float32s) -> Float64s:
    # Several times quicker than summing down narrow columns.
    return (np.ones(len(factor), np.float32) @ factor).astype(np.float64)
