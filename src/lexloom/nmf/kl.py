"""The Kullback-Leibler loss Σ x ln(x / wh) − x + wh, by multiplicative steps with momentum."""

import math
from collections.abc import Iterator
from itertools import count
from typing import Any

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
    w, h = (_placed(matrix, factor + FLOOR) for factor in start)
    # Adding 0 copies an array and a tensor alike.
    last_w, last_h, h_sums = w + 0, h + 0, matrix.column_sums(h)
    for step in count():
        terms = _terms(matrix, h, h_sums, topics, penalties[0])
        w_sums, _ = _step(matrix, w, last_w, terms, step, measure=False)
        loss = w_sums @ h_sums - matrix.total + penalties[0].on(w) + penalties[1].on(h)
        terms = _terms(matrix, w, w_sums, topics, penalties[1])
        h_sums, logs = _step(matrix.transposed, h, last_h, terms, step, measure=True)
        yield float(loss + logs), (w[:, :topics], h[:, :topics])


def solve(matrix: Matrix, h: Float32s, penalty: Penalty) -> Float32s:
    """The best W for a sparse matrix and this Hᵀ, each row on its own."""
    topics, wide = h.shape[1], _placed(matrix, h)
    terms = _terms(matrix, wide, matrix.column_sums(wide), topics, penalty)
    w = _placed(matrix, np.ones((matrix.shape[0], topics), np.float32))
    matrix.map(lambda block: block.kl_solve(w[block.rows], terms, _SOLVE_STEPS, _SOLVE_TOLERANCE))
    return matrix.download(w[:, :topics])


def loss(matrix: Matrix, factors: Factors) -> float:
    """The loss without penalties."""
    w, h = (_placed(matrix, factor + FLOOR) for factor in factors)
    w_sums = matrix.column_sums(w)
    fitted, terms = (
        w_sums @ matrix.column_sums(h),
        _terms(matrix, w, w_sums, factors[0].shape[1], NO_PENALTY),
    )
    _, logs = _step(matrix.transposed, h, h + 0, terms, 0, measure=True)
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
        return matrix.column_sums(own[block.rows]), logs

    sums, logs = zip(*matrix.map(step_block), strict=True)
    return sum(sums[1:], sums[0]), sum(logs)


def _terms(matrix: Matrix, other: Float32s, sums: Float64s, topics: int, penalty: Penalty) -> Terms:
    floors = np.zeros(len(sums), np.float32)
    floors[:topics] = FLOOR
    costs = (sums + (penalty.l1 + TINY)).astype(np.float32)
    return Terms(other, matrix.upload(costs), matrix.upload(floors), penalty.l2, 1 / topics)


def _placed(matrix: Matrix, factor: Float32s) -> Any:
    return matrix.upload(widened(factor, matrix.lanes))
