"""Factors to start from."""

import math
from typing import Literal

import numpy as np

from lexloom.arrays import Float32s
from lexloom.nmf.matrix import Matrix
from lexloom.nmf.svd import leading_singular_vectors

Start = Literal["nndsvd", "nndsvda", "nndsvdar", "random"]
Factors = tuple[Float32s, Float32s]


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
