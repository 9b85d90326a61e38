"""Vectors by centred PCA of each word's contexts."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from lexloom.arrays import Float32s
from lexloom.corpus.corpus import Corpus
from lexloom.corpus.windows import cooccurrences
from lexloom.nmf.matrix import Matrix, on_threads
from lexloom.nmf.svd import leading_singular_vectors
from lexloom.vectors.options import Association, Options

# The spectrum of text falls slowly, so the last components need more than NMF's start does.
_OVERSAMPLING, _POWER_ITERATIONS = 44, 8


@dataclass(frozen=True)
class _Centred:
    """A sparse matrix less the outer product of two vectors, which is never formed."""

    matrix: Matrix
    left: Float32s
    right: Float32s

    @property
    def shape(self) -> tuple[int, int]:
        return self.matrix.shape

    @property
    def transposed(self) -> "_Centred":
        return _Centred(self.matrix.transposed, self.right, self.left)

    def times(self, other: Float32s) -> Float32s:
        return self.matrix.times(other) - np.outer(self.left, self.right @ other)


def count_contexts(corpus: Corpus, options: Options) -> tuple[csr_array, int]:
    """The co-occurrence counts under these options, and the tokens counted."""
    return cooccurrences(
        corpus, options["window"], options["shrink_windows"], options["sample"], options["seed"]
    )


def principal_components(counts: csr_array, kind: Association, options: Options) -> Float32s:
    """Each word's coordinates on the principal axes, the greatest first. It uses up the counts."""
    rows, size = associations(counts, kind), options["vector_size"]
    random = np.random.default_rng(options["seed"])
    with on_threads(rows, options["workers"]) as matrix:
        means = (rows.sum(axis=0, dtype=np.float64) / rows.shape[0]).astype(np.float32)
        centred = _Centred(matrix, np.ones_like(means), means)
        _, scores = leading_singular_vectors(
            centred.transposed, size, random, _OVERSAMPLING, _POWER_ITERATIONS
        )
    return np.pad(scores, [(0, 0), (0, size - scores.shape[1])])


def associations(counts: csr_array, kind: Association) -> csr_array:
    """Turn counts, in place, into each context's share of its row or into positive PMI."""
    totals = counts.sum(axis=1, dtype=np.float64)
    counts.data /= np.repeat(totals.astype(np.float32), np.diff(counts.indptr))
    if kind == "ppmi":
        # The counts were symmetric, so the rows' totals are the columns' too.
        counts.data /= (totals / (totals.sum() or 1)).astype(np.float32)[counts.indices]
        np.log(counts.data.clip(min=1), out=counts.data)
        counts.eliminate_zeros()
    return counts
