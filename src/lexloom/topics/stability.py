"""How well topics recur: they are learnt twice, from two halves that share no document."""

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array

from lexloom.arrays import Float64s, Int64s, unit_rows
from lexloom.topics.fitting import Sample, topic_weights

# Small collections are halved several times, since one split of them is mostly luck.
_MOST_SPLITS, _TERMS_FOR_SPLITS = 4, 300_000
_MOST_IN_A_HALF, _MOST_JUDGED = 10_000, 4_000


class Halves:
    def __init__(self, counts: csr_array, matrix: csr_array, rows: Int64s, seed: int) -> None:
        random = np.random.default_rng([seed, 1])
        self.judged = np.sort(random.permutation(rows)[:_MOST_JUDGED])
        """The rows on which two fits are compared."""
        self._matrix, self._pairs = matrix[self.judged], list[list[Sample]]()
        self._weights: dict[int, list[list[Float64s]]] = {}
        splits = min(1 + _TERMS_FOR_SPLITS // counts.nnz, _MOST_SPLITS) if len(rows) > 1 else 0
        for _ in range(splits):
            halves = np.array_split(random.permutation(rows)[: 2 * _MOST_IN_A_HALF], 2)
            seeds = random.integers(2**62, size=2).tolist()
            self._pairs.append(
                [Sample(counts, matrix, np.sort(halves[i]), seeds[i]) for i in range(2)]
            )

    def agreement(self, k: int, workers: int) -> float:
        """The mean stability of k topics, with no fit of the whole collection to go by."""
        pairs = self._fits(k, workers)
        return float(np.mean([_matched(one @ other.T) for one, other in pairs] or 0))

    def stabilities(self, weights: Float64s, workers: int) -> Float64s:
        """For each topic of a fit to all documents, which gave these weights."""
        own, pairs = _standardized(weights[self.judged]), self._fits(weights.shape[1], workers)
        found = [_recurrence(own, one, other) for one, other in pairs]
        return np.asarray(np.mean(found or [np.zeros(len(own))], axis=0))

    def _fits(self, k: int, workers: int) -> list[list[Float64s]]:
        def weights(half: Sample) -> Float64s:
            return _standardized(topic_weights(self._matrix, half.topics(k, workers), workers))

        if k not in self._weights:
            self._weights[k] = [list(map(weights, pair)) for pair in self._pairs]
        return self._weights[k]


def _standardized(weights: Float64s) -> Float64s:
    """A row for each topic, such that dot products are correlations."""
    return unit_rows((weights - weights.mean(axis=0)).T)


def _matched(correlations: Float64s) -> float:
    """The mean correlation when each topic is paired with one of the other half."""
    return float(correlations[linear_sum_assignment(-correlations)].clip(0, 1).mean())


def _recurrence(topics: Float64s, one: Float64s, other: Float64s) -> Float64s:
    """The weakest correlation among each topic and its closest counterpart in either half.

    The topic has learnt the accidents of both halves, so they must agree with each other too.
    """
    first, second = (fit[(topics @ fit.T).argmax(axis=1)] for fit in (one, other))
    sides = np.vecdot(topics, first), np.vecdot(topics, second), np.vecdot(first, second)
    return np.asarray(np.min(sides, axis=0).clip(0, 1))
