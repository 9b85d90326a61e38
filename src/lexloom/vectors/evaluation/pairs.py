"""How well cosines follow people's ratings of pairs of words."""

from typing import NamedTuple

import numpy as np

from lexloom.arrays import Float32s, Float64s
from lexloom.vectors.evaluation.files import Pairs
from lexloom.vectors.evaluation.lookup import UNKNOWN, Lookup, look_up
from lexloom.vectors.records import Model


class Correlation(NamedTuple):
    statistic: float
    pvalue: float


class PairScores(NamedTuple):
    pearson: Correlation
    spearman: Correlation
    oov_ratio: float
    """The percentage of the pairs with a word that the model lacks."""

    @property
    def coverage(self) -> float:
        """The share of the pairs whose two words are known."""
        return 1 - self.oov_ratio / 100


def score_pairs(
    model: Model, test: Pairs, restrict_vocab: int, fold_case: bool, unknown_is_zero: bool
) -> PairScores:
    lookup = look_up(test.words, model.index_to_key, restrict_vocab, fold_case)
    found, ratings = cosines(model.vectors, lookup), np.array(test.ratings)
    unknown = np.isnan(found)
    scored = ~unknown | unknown_is_zero
    found, ratings = np.nan_to_num(found[scored]), ratings[scored]
    return PairScores(
        pearson(found, ratings), spearman(found, ratings), 100 * float(unknown.mean())
    )


def cosines(vectors: Float32s, lookup: Lookup) -> Float64s:
    """For each pair. NaN where a word is unknown."""
    first, second = lookup.indices.reshape(-1, 2).T
    a, b = vectors[first], vectors[second]
    lengths = np.sqrt(np.vecdot(a, a)) * np.sqrt(np.vecdot(b, b))
    found = (np.vecdot(a, b) / np.where(lengths > 0, lengths, 1)).astype(np.float64)
    return np.where((first == UNKNOWN) | (second == UNKNOWN), np.nan, found)


def pearson(x: Float64s, y: Float64s) -> Correlation:
    """NaN if there is too little to correlate. Loading SciPy's own takes longer than any test."""
    from scipy.special import betainc

    if len(x) < 3 or not np.ptp(x) or not np.ptp(y):
        return Correlation(np.nan, np.nan)
    r = float(np.corrcoef(x, y)[0, 1])
    return Correlation(r, float(betainc(len(x) / 2 - 1, 0.5, 1 - r * r)))


def spearman(x: Float64s, y: Float64s) -> Correlation:
    return pearson(_ranks(x), _ranks(y))


def _ranks(values: Float64s) -> Float64s:
    """Equal values share their mean rank."""
    _, groups, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((sizes.cumsum() - sizes / 2)[groups])
