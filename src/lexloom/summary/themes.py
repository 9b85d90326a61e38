"""The topics of a text's sentences, by NMF under the KL loss."""

import math
from typing import NamedTuple

import numpy as np

from lexloom.arrays import Float64s, Int64s, row_shares
from lexloom.cores import usable_cores
from lexloom.corpus.terms import TermMatrix
from lexloom.errors import warn
from lexloom.nmf.engine import factorize
from lexloom.nmf.inputs import Values
from lexloom.summary.options import Weighting
from lexloom.summary.reading import Reading

_MOST_DEFAULT_TOPICS = 20
# Up to here NumPy is done before Numba would have loaded.
_MOST_DENSE_CELLS = 8_000_000
_SMALL_VOCABULARY = 150
_NEIGHBOURS, _NEIGHBOUR_WEIGHT = (-2, -1, 1, 2), 0.3
_TOLERANCE, _MOST_ITERATIONS, _OWN_ITERATIONS = 4e-3, 40, 5
# A smaller weight is what is left of the start, not a finding.
_TRACE = 1e-4


class Themes(NamedTuple):
    """The largest topic comes first."""

    shares: Float64s
    """Of the whole text."""
    weights: Float64s
    """Each topic's share of each distinct sentence."""
    terms: Float64s
    """For each topic, the probability of each term."""


def find_themes(
    reading: Reading, cohesion: float, k: int | None, weighting: Weighting, seed: int
) -> Themes:
    """A sentence alone is too short to show a topic, so in prose the fit starts from passages."""
    matrix, used = _informative(reading.content)
    count, vocabulary = reading.content.shape
    most = min(int(np.count_nonzero(matrix.sizes)), len(used))
    if k and k > most:
        warn(f"The text has room for only {most} of the {k} topics asked for.")
    if not most:
        return Themes(np.zeros(0), np.zeros((count, 0)), np.zeros((0, vocabulary)))
    k = min(k or _suitable_count(reading), most)
    values = _weighted(matrix, weighting)
    context = _with_neighbours(matrix, values, reading.document_of, cohesion)
    fit = factorize(
        _assembled(*context, matrix.shape),
        k,
        tolerance=_TOLERANCE,
        max_iterations=_MOST_ITERATIONS,
        seed=seed,
        workers=usable_cores(),
        settle=False,
    )
    fit = factorize(
        _assembled(matrix.rows, matrix.terms, values, matrix.shape),
        k,
        init=(fit.w, fit.h),
        max_iterations=_OWN_ITERATIONS,
        workers=usable_cores(),
        settle=False,
    )
    order = np.argsort(-fit.masses, kind="stable")
    terms = np.zeros((k, vocabulary))
    terms[:, used] = row_shares(fit.h[order])
    weights = row_shares((fit.w * fit.h.sum(axis=1))[:, order] * (matrix.sizes > 0)[:, None])
    return Themes(row_shares(fit.masses[order]), row_shares(weights * (weights > _TRACE)), terms)


def _suitable_count(reading: Reading) -> int:
    return min(max(round(math.sqrt(len(reading.content.rows)) / 5), 2), _MOST_DEFAULT_TOPICS)


def _informative(content: TermMatrix) -> tuple[TermMatrix, Int64s]:
    """The matrix of the terms that can link sentences, and those terms' ids.

    A term that occurs once stays only in a small text, or where its sentence has no other.
    """
    repeated = content.frequencies > 1
    if np.count_nonzero(content.frequencies) > _SMALL_VOCABULARY:
        isolated = content.row_sums(repeated) == 0
        content = content.where(repeated[content.terms] | isolated[content.rows])
    used = np.flatnonzero(content.frequencies)
    columns = np.cumsum(content.frequencies > 0)[content.terms] - 1
    return TermMatrix(content.rows, columns, (content.shape[0], len(used))), used


def _weighted(matrix: TermMatrix, weighting: Weighting) -> Float64s:
    if weighting == "tfidf":
        return matrix.rarities[matrix.terms]
    return np.ones(len(matrix.rows)) / (matrix.sizes[matrix.rows] if weighting != "binary" else 1)


def _with_neighbours(
    matrix: TermMatrix, values: Float64s, document_of: Int64s, cohesion: float
) -> tuple[Int64s, Int64s, Float64s]:
    """Entries in which each sentence also holds some of those around it in its document."""
    entries = [(matrix.rows, matrix.terms, values)]
    for step in _NEIGHBOURS if cohesion else ():
        rows = (matrix.rows + step).clip(0, matrix.shape[0] - 1)
        near = (rows == matrix.rows + step) & (document_of[rows] == document_of[matrix.rows])
        weight = _NEIGHBOUR_WEIGHT * cohesion
        entries.append((rows[near], matrix.terms[near], values[near] * weight))
    rows, terms, values = map(np.concatenate, zip(*entries, strict=True))
    return rows, terms, values


def _assembled(rows: Int64s, terms: Int64s, values: Float64s, shape: tuple[int, int]) -> Values:
    if (cells := math.prod(shape)) <= _MOST_DENSE_CELLS:
        return np.bincount(rows * shape[1] + terms, values, cells).reshape(shape)
    from scipy.sparse import csr_array

    return csr_array((values, (rows, terms)), shape)
