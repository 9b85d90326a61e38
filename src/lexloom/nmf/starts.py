"""Factors to start from."""

import math
from typing import Literal

import numpy as np

from lexloom.arrays import Float32s
from lexloom.nmf.matrix import Matrix

Start = Literal["nndsvd", "nndsvda", "nndsvdar", "random"]
Factors = tuple[Float32s, Float32s]

_OVERSAMPLING, _POWER_ITERATIONS = 10, 5


def start(matrix: Matrix, topics: int, kind: Start, random: np.random.Generator) -> Factors:
    """W and Hᵀ. The kinds are scikit-learn's: "nndsvda" and "nndsvdar" fill NNDSVD's zeros."""
    mean = matrix.total / math.prod(matrix.shape)
    if kind == "random":
        w, h = (abs(random.standard_normal((size, topics), np.float32)) for size in matrix.shape)
        return w * math.sqrt(mean / topics), h * math.sqrt(mean / topics)
    factors = _nndsvd(*leading_singular_vectors(matrix, topics, random))
    for factor in factors:
        if kind == "nndsvda":
            factor += (factor == 0) * np.float32(mean)
        elif kind == "nndsvdar":
            factor += (factor == 0) * random.random(factor.shape, np.float32) * (mean / 50)
    return factors


def leading_singular_vectors(
    matrix: Matrix, count: int, random: np.random.Generator
) -> tuple[Float32s, Float32s]:
    """U and V S of a truncated SVD, roughly, by subspace iteration from a random basis."""
    size = min(count + _OVERSAMPLING, *matrix.shape)
    right = random.random((matrix.shape[1], size), np.float32) - 0.5
    for _ in range(1 + _POWER_ITERATIONS):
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


def _nndsvd(left: Float32s, right: Float32s) -> Factors:
    """Boutsidis and Gallopoulos: of each singular pair keep the sign that holds more."""

    def lengths(factor: Float32s) -> Float32s:
        return np.asarray(np.sqrt(np.einsum("ij,ij->j", factor, factor)))

    above = lengths(np.maximum(left, 0)) * lengths(np.maximum(right, 0))
    below = lengths(np.minimum(left, 0)) * lengths(np.minimum(right, 0))
    signs = np.where(above >= below, np.float32(1), np.float32(-1))
    w, h = np.maximum(left * signs, 0), np.maximum(right * signs, 0)
    balance = np.sqrt((lengths(h) + 1e-30) / (lengths(w) + 1e-30))
    return np.multiply(w, balance), np.divide(h, balance)
