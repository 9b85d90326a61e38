"""How well topics recur: they are learnt twice, from two halves that share no document."""

from concurrent.futures import Executor
from functools import partial

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array

from lexloom.arrays import Float64s, Int64s, unit_rows
from lexloom.topics.fitting import Sample, topic_weights

# Small collections are halved several times, since one split of them is mostly luck.
_MOST_SPLITS, _TERMS_FOR_SPLITS = 4, 50_000
_MOST_IN_A_HALF, _MOST_JUDGED = 10_000, 4_000
_EFFORT = 0.6
# Two topics of one fit that correlate more than this are one topic.
_COPY = 0.9


class Halves:
    def __init__(
        self, counts: csr_array, matrix: csr_array, rows: Int64s, seed: int, pool: Executor
    ) -> None:
        random = np.random.default_rng([seed, 1])
        self.judged = np.sort(random.permutation(rows)[:_MOST_JUDGED])
        """The rows on which two fits are compared."""
        self._matrix, self._pool = matrix[self.judged], pool
        self._weights: dict[int, list[tuple[Float64s, Float64s]]] = {}
        halves = [
            np.sort(half)
            for _ in range(min(1 + _TERMS_FOR_SPLITS // counts.nnz, _MOST_SPLITS))
            for half in np.array_split(random.permutation(rows)[: 2 * _MOST_IN_A_HALF], 2)
        ]
        seeds = random.integers(2**62, size=len(halves)).tolist()
        self._samples = list(
            pool.map(partial(Sample, counts, matrix, effort=_EFFORT), halves, seeds)
        )

    def agreement(self, k: int) -> float:
        """The mean stability of k topics, with no fit of the whole collection to go by."""
        return float(np.mean([_matched(*pair) for pair in self._fits(k)]))

    def stabilities(self, weights: Float64s) -> Float64s:
        """For each topic of a fit to all documents, which gave these weights."""
        own = _standardized(weights[self.judged])
        return np.asarray(
            np.mean([_recurrence(own, *pair) for pair in self._fits(len(own))], axis=0)
        )

    def _fits(self, k: int) -> list[tuple[Float64s, Float64s]]:
        def weights(half: Sample) -> Float64s:
            return _standardized(topic_weights(self._matrix, half.topics(k, 1), 1))

        if k not in self._weights:
            found = list(self._pool.map(weights, self._samples))
            self._weights[k] = list(zip(found[::2], found[1::2], strict=True))
        return self._weights[k]


def _standardized(weights: Float64s) -> Float64s:
    """A row for each topic, such that dot products are correlations."""
    return unit_rows((weights - weights.mean(axis=0)).T)


def _matched(one: Float64s, other: Float64s) -> float:
    """The mean correlation when each topic is paired with one of the other half."""
    is_copy = np.asarray(np.tril(one @ one.T > _COPY, -1).any(axis=1))
    correlations = (one * ~is_copy[:, None]) @ other.T
    return float(correlations[linear_sum_assignment(-correlations)].clip(0, 1).mean())


def _recurrence(topics: Float64s, one: Float64s, other: Float64s) -> Float64s:
    """The weakest correlation among each topic and its closest counterpart in either half.

    The topic has learnt the accidents of both halves, so they must agree with each other too.
    """
    first, second = (fit[(topics @ fit.T).argmax(axis=1)] for fit in (one, other))
    sides = np.vecdot(topics, first), np.vecdot(topics, second), np.vecdot(first, second)
    return np.asarray(np.min(sides, axis=0).clip(0, 1))
