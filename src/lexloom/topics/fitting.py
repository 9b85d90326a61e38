"""Factorising some documents into any number of topics."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from lexloom.arrays import Float64s, Int64s, row_shares
from lexloom.nmf.engine import factorize, project
from lexloom.topics.clusters import memberships
from lexloom.topics.embedding import document_vectors

# The last tenths of a percent of the loss come from fitting quirks of single documents, and make
# the topics worse. So a fit goes on past its first iterations only if the last gained this share.
_FIRST_ITERATIONS, _WORTH_GOING_ON = 2, 1.5e-3
_TOLERANCE, _MOST_ITERATIONS = 5e-3, 100
# The share of a document's start that is spread over all topics, so that it can still move.
_DOUBT = 0.1
# With fewer documents than this, word vectors may mislead, and the usual start is tried as well.
_FEW_DOCUMENTS = 300


class Sample:
    """Documents with their vectors, which are the slow part and serve every k."""

    def __init__(
        self, counts: csr_array, matrix: csr_array, rows: Int64s, seed: int, effort: float = 1
    ) -> None:
        self._matrix, self._seed = matrix[rows], seed
        self._vectors = document_vectors(counts[rows], effort, np.random.default_rng(seed))

    def topics(self, k: int, workers: int) -> Float64s:
        """For each topic, the probability of each term."""
        shares = memberships(self._vectors, k, np.random.default_rng([self._seed, k]))
        h = row_shares((self._matrix.T @ shares).T.astype(np.float64))
        w = (shares * (1 - _DOUBT) + _DOUBT / k) * self._matrix.sum(axis=1)[:, None]
        run = partial(factorize, self._matrix, k, seed=self._seed, workers=workers, settle=False)
        fit = run(init=(w, h), max_iterations=_FIRST_ITERATIONS)
        if fit.history[-1] - fit.loss > _WORTH_GOING_ON * fit.loss:
            fit = run(init=(fit.w, fit.h), tolerance=_TOLERANCE, max_iterations=_MOST_ITERATIONS)
        if len(shares) < _FEW_DOCUMENTS:
            fit = min(fit, run(tolerance=_TOLERANCE / 5), key=lambda one: one.loss)
        return row_shares(fit.h)


def topic_weights(matrix: csr_array, components: Float64s, workers: int) -> Float64s:
    """Each topic's share of each row."""
    if not matrix.nnz:
        return np.zeros((matrix.shape[0], len(components)))
    return row_shares(project(matrix, components, workers=workers))
