"""Picking sentences greedily, to cover the terms and topics that are not covered yet."""

import numpy as np

from lexloom.arrays import Bools, Float64s, Int64s
from lexloom.summary.budget import Budget, long_start
from lexloom.summary.grading import Grade
from lexloom.summary.reading import Reading
from lexloom.summary.themes import Themes
from lexloom.summary.worth import Worth

# What is left of a term's worth each time that it is covered.
_REPEAT = 0.35
# A sentence costs its words and this share of the budget more, or scraps would fill a summary.
_OVERHEAD, _MOST_OVERHEAD = 0.12, 25
# How fast the demand for a topic falls as its terms are covered.
_SATIETY = 1.2
# A sentence with less than this share of new terms is nearly a repeat.
_NEW_TERMS = 0.4
# Once the budget is filled enough, a sentence must have this share of the best one's score.
_WORTH_ADDING = 0.5
# Scoring anew after every pick would take quadratic time, so a round adds this share of the picks.
_GROWTH = 1 / 16


class Coverage:
    """A summary in the making."""

    def __init__(self, reading: Reading, themes: Themes, worth: Worth, budget: Budget) -> None:
        self.rows: list[int] = []
        self.spent = 0
        self._matrix, self._themes, self._budget = reading.content, themes, budget
        self._values, self._fluency = worth.terms.copy(), worth.fluency
        self._uncovered = np.ones(len(self._values), bool)
        overhead = min(_OVERHEAD * budget.words, _MOST_OVERHEAD)
        self._rates = worth.priors / (reading.lengths + overhead)

    def scores(self) -> Float64s:
        """What each sentence would add, for each word that it costs."""
        demand = self._themes.weights @ np.exp(_SATIETY * (self._themes.terms @ self._uncovered))
        new = self._matrix.row_sums(self._uncovered) / np.maximum(self._matrix.sizes, 1)
        gains = self._matrix.row_sums(self._values) + self._fluency
        return np.asarray(gains * self._rates * demand * (new / _NEW_TERMS).clip(0.2, 1))

    def new_terms(self, row: int) -> int:
        return int(np.count_nonzero(self._uncovered[self._matrix.row(row)]))

    def add(self, row: int) -> None:
        terms = self._matrix.row(row)
        self.rows.append(row)
        self.spent += int(self._budget.costs[row])
        self._values[terms] *= _REPEAT
        self._uncovered[terms] = False


def select(
    reading: Reading, themes: Themes, worth: Worth, budget: Budget, allowed: Bools
) -> tuple[list[int], Float64s]:
    """The rows picked, and every row's score on its own."""
    scores = Coverage(reading, themes, worth, budget).scores()
    attempts = []
    for candidates in (allowed & (reading.grades == Grade.SOUND), allowed):
        for start in ([], long_start(budget, _ranked(candidates, scores, reading.grades))):
            coverage = Coverage(reading, themes, worth, budget)
            for row in start:
                coverage.add(row)
            _fill(coverage, budget, candidates, reading.grades)
            if coverage.spent >= budget.least:
                return coverage.rows, scores
            attempts.append(coverage)
    return max(attempts, key=lambda coverage: coverage.spent).rows, scores


def _fill(coverage: Coverage, budget: Budget, candidates: Bools, grades: Int64s) -> None:
    unused = candidates.copy()
    unused[coverage.rows] = False
    while (fitting := unused & (budget.costs <= budget.most - coverage.spent)).any():
        scores = coverage.scores()
        best = _ranked(fitting, scores, grades)[: 1 + int(len(coverage.rows) * _GROWTH)].tolist()
        bar = _WORTH_ADDING * scores[unused].max()
        for row, new_terms in zip(best, list(map(coverage.new_terms, best)), strict=True):
            if coverage.spent >= budget.least and (scores[row] < bar or grades[row] > Grade.SOUND):
                return
            fits = coverage.spent + budget.costs[row] <= budget.most
            if fits and 2 * coverage.new_terms(row) >= new_terms:
                coverage.add(row)
                unused[row] = False


def _ranked(candidates: Bools, scores: Float64s, grades: Int64s) -> Int64s:
    """The soundest first, then the highest score, then the earliest."""
    rows = np.flatnonzero(candidates)
    return rows[np.lexsort((-scores[rows], grades[rows]))]
