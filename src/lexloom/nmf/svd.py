"""A truncated SVD by subspace iteration from a random basis."""

from typing import Protocol

import numpy as np

from lexloom.arrays import Float32s


class Operator(Protocol):
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def transposed(self) -> "Operator": ...
    def times(self, other: Float32s) -> Float32s: ...


def leading_singular_vectors(
    matrix: Operator,
    count: int,
    random: np.random.Generator,
    oversampling: int = 10,
    power_iterations: int = 5,
) -> tuple[Float32s, Float32s]:
    """U and V S. The first columns are the most exact."""
    size = min(count + oversampling, *matrix.shape)
    right = random.random((matrix.shape[1], size), np.float32) - 0.5
    for _ in range(1 + power_iterations):
        left = _orthonormal(matrix.times(right))
        projected = matrix.transposed.times(left)
        right = _orthonormal(projected)
    turn = _principal_axes(projected)[1][:, :count]
    return left @ turn, projected @ turn


def _principal_axes(tall: Float32s) -> tuple[Float32s, Float32s]:
    """Singular values, the greatest first, and right singular vectors. Far quicker than QR."""
    precise = tall.astype(np.float64)
    squares, axes = np.linalg.eigh(precise.T @ precise)
    values = np.sqrt(np.maximum(squares[::-1], 1e-12 * squares[-1] + 1e-60))
    return values.astype(np.float32), axes[:, ::-1].astype(np.float32)


def _orthonormal(tall: Float32s) -> Float32s:
    values, axes = _principal_axes(tall)
    return tall @ (axes / values)
