"""Texts as a sparse matrix of terms. A term stands for all the words with one stem."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, count
from typing import Any

import numpy as np

from lexloom.arrays import Bools, Float64s, Int64s
from lexloom.text.languages import Language, Term
from lexloom.text.words import split_words


@dataclass(frozen=True)
class TermMatrix:
    """Which rows hold which terms, as pairs in order. It needs neither SciPy nor Numba."""

    rows: Int64s
    terms: Int64s
    shape: tuple[int, int]

    @classmethod
    def of_pairs(cls, rows: Int64s, terms: Int64s, shape: tuple[int, int]) -> "TermMatrix":
        cells = np.sort(rows * shape[1] + terms)
        return cls(*np.divmod(cells[np.diff(cells, prepend=-1) > 0], max(shape[1], 1)), shape)

    def row(self, number: int) -> Int64s:
        """The terms of a row."""
        return self.terms[self._starts[number] : self._starts[number + 1]]

    def row_sums(self, of_terms: Float64s | Bools) -> Float64s:
        return np.bincount(self.rows, of_terms[self.terms], self.shape[0]).astype(np.float64)

    def where(self, kept: Bools) -> "TermMatrix":
        """The matrix with only some of its pairs."""
        return TermMatrix(self.rows[kept], self.terms[kept], self.shape)

    @cached_property
    def frequencies(self) -> Int64s:
        """How many rows hold each term."""
        return np.bincount(self.terms, minlength=self.shape[1])

    @cached_property
    def rarities(self) -> Float64s:
        """Each term's inverse document frequency, from 1 up."""
        return 1 + np.log(self.shape[0] / np.maximum(self.frequencies, 1))

    @cached_property
    def sizes(self) -> Int64s:
        """How many terms each row holds."""
        return np.diff(self._starts)

    @cached_property
    def _starts(self) -> Int64s:
        return self.rows.searchsorted(np.arange(self.shape[0] + 1))


@dataclass(frozen=True)
class Terms:
    matrix: TermMatrix
    """With a row for each distinct text, in the order of their first appearance."""
    row_of: Int64s
    """For each text. Texts that differ only in case, spacing and punctuation share a row."""
    terms: list[Term]
    words: list[str]
    """Each term's most frequent word."""
    has_content: Bools


def find_terms(texts: Iterable[tuple[str, str]]) -> Terms:
    """Take pairs of a text and its language code."""
    word_ids: dict[tuple[str, Term], int] = _numbering()
    row_ids: dict[tuple[int, ...], int] = _numbering()

    @cache
    def chunk_encoder(code: str) -> Callable[[str], tuple[int, ...]]:
        analyse = Language(code).analyse
        word_id = cache(lambda word: word_ids[analyse(word)])
        return cache(lambda chunk: tuple(map(word_id, split_words(chunk))))

    row_of = [
        row_ids[tuple(chain.from_iterable(map(chunk_encoder(code), text.split())))]
        for text, code in texts
    ]
    tokens = np.fromiter(chain.from_iterable(row_ids), np.int64)
    rows = np.repeat(np.arange(len(row_ids)), list(map(len, row_ids)))
    ids: dict[Term, int] = _numbering()
    term_of = np.array([ids[term] for _, term in word_ids], np.int64)
    by_count = np.lexsort((-np.bincount(tokens), term_of))
    spellings = [word for word, _ in word_ids]
    return Terms(
        TermMatrix.of_pairs(rows, term_of[tokens], (len(row_ids), len(ids))),
        np.array(row_of, np.int64),
        list(ids),
        [spellings[word] for word in by_count[np.diff(term_of[by_count], prepend=-1) > 0].tolist()],
        np.array([has_content for _, has_content in ids], bool),
    )


def _numbering() -> dict[Any, int]:
    return defaultdict(count().__next__)
