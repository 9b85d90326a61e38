"""Comparing words, under gensim's names and with its results."""

import math
from collections.abc import Callable, Iterable
from itertools import chain
from numbers import Integral, Real
from typing import Any, TypeAlias, overload

import numpy as np

from lexloom.arrays import Float32s, Int64s, unit_rows
from lexloom.cores import one_blas_thread, threads, usable_cores
from lexloom.errors import InputError, warn
from lexloom.rules import whole_number
from lexloom.text.types import Word
from lexloom.vectors.lookups import Lookups, Term
from lexloom.vectors.neighbours import QUERIES_AT_ONCE, best_matches

Terms: TypeAlias = Term | Iterable[Term | tuple[Term, float]] | None
Neighbours: TypeAlias = list[tuple[Any, float]]
Rows: TypeAlias = slice | Int64s

_FEWEST_QUERIES = 64
_COUNT = whole_number(0)


class Queries(Lookups):
    """`topn=None` gives the array of all scores. `among` limits a search to some words."""

    def similarity(self, w1: Word, w2: Word) -> float:
        """The cosine between two words' vectors."""
        one, other = self._row(w1), self._row(w2)
        return float(one @ other) / (float(one @ one) * float(other @ other) or 1) ** 0.5

    def distance(self, w1: Word, w2: Word) -> float:
        return 1 - self.similarity(w1, w2)

    def n_similarity(self, ws1: Iterable[Word], ws2: Iterable[Word]) -> float:
        """The cosine between the means of two lists of words. Unknown words are left out."""
        one, other = (self.get_mean_vector(words, None, False, True) for words in (ws1, ws2))
        return float(one @ other)

    def distances(self, word_or_vector: Term, other_words: Iterable[Word] = ()) -> Float32s:
        """1 − cosine to each of the other words, or to all."""
        query = unit_rows(self._term_vector(word_or_vector))
        others = self._listed(other_words)
        return 1 - (
            unit_rows(self[others]) @ query if others else self._cosines(query, slice(None))
        )

    def closer_than(self, key1: Word, key2: Word) -> list[Any]:
        """The words that are closer to the first than the second is."""
        distances, own = self.distances(key1), self._find(key1)
        closer = np.flatnonzero(distances < distances[self.get_index(key2)]).tolist()
        return [self.index_to_key[index] for index in closer if index != own]

    def rank(self, key1: Word, key2: Word) -> int:
        """The second word's place among the neighbours of the first, from 1."""
        return len(self.closer_than(key1, key2)) + 1

    def doesnt_match(self, words: Iterable[Word]) -> Any:
        """The word that is farthest from their mean. Unknown words are left out."""
        given = self._listed(words)
        known = [word for word in given if word in self or self._from_ngrams(word) is not None]
        if not known:
            raise InputError("None of the words is in the vocabulary.")
        if len(known) < len(given):
            warn(f"Left out the unknown words {[word for word in given if word not in known]}.")
        units = unit_rows(self[known])
        return min(zip((units @ units.mean(axis=0)).tolist(), known, strict=True))[1]

    @overload
    def most_similar(
        self,
        positive: Terms = None,
        negative: Terms = None,
        topn: int = 10,
        *more: Any,
        **named: Any,
    ) -> Neighbours: ...
    @overload
    def most_similar(
        self, positive: Terms = None, negative: Terms = None, *, topn: None, **named: Any
    ) -> Float32s: ...
    def most_similar(  # type: ignore[misc]
        self,
        positive: Terms = None,
        negative: Terms = None,
        topn: int | None = 10,
        clip_start: int = 0,
        clip_end: int | None = None,
        restrict_vocab: int | None = None,
        *,
        among: Iterable[Word] | None = None,
    ) -> Neighbours | Float32s:
        """The words closest to the sum of the positive terms less the negative ones, with cosines.

        A term is a word, which counts as its unit vector and is left out of the result, or a
        vector, or a pair of either and its weight.
        """
        query, asked = self._query(positive, negative)
        span = slice(restrict_vocab) if restrict_vocab else slice(clip_start, clip_end or None)
        rows = self._rows(span, among)
        if topn is None:
            return self._cosines(query, rows)
        return self._search(lambda some: self._cosines(query, some)[None], [asked], rows, topn)[0]

    def most_similar_many(
        self,
        queries: Iterable[Terms],
        topn: int = 10,
        restrict_vocab: int | None = None,
        *,
        among: Iterable[Word] | None = None,
    ) -> list[Neighbours]:
        """`most_similar` for each of many words, vectors or lists of terms, at once."""
        rows = self._rows(slice(restrict_vocab or None), among)
        pairs = [self._query(terms, None) for terms in self._listed(queries)]

        def answer(batch: list[tuple[Float32s, set[int]]]) -> list[Neighbours]:
            matrix = np.array([query for query, _ in batch])

            def cosines(some: Rows) -> Float32s:
                return matrix @ (self._vectors[some] * self._inverse_lengths()[some, None]).T

            return self._search(cosines, [asked for _, asked in batch], rows, topn)

        # Threads of our own, since the BLAS's would idle while the best are picked.
        size = min(max(math.ceil(len(pairs) / usable_cores()), _FEWEST_QUERIES), QUERIES_AT_ONCE)
        batches = [pairs[start : start + size] for start in range(0, len(pairs), size)]
        if len(batches) == 1:
            return answer(batches[0])
        with one_blas_thread(), threads(usable_cores()) as pool:
            return list(chain.from_iterable(pool.map(answer, batches)))

    def most_similar_cosmul(
        self,
        positive: Terms = None,
        negative: Terms = None,
        topn: int | None = 10,
        restrict_vocab: int | None = None,
        *,
        among: Iterable[Word] | None = None,
    ) -> Neighbours | Float32s:
        """Like `most_similar`, by Levy and Goldberg's product of cosines."""
        near, far = self._listed(positive), self._listed(negative)
        if not near:
            raise InputError("Give at least one positive word.")
        terms = np.array(list(map(self._term_vector, near + far)))

        def scores(some: Rows) -> Float32s:
            shares = np.array([(1 + self._cosines(term, some)) / 2 for term in terms])
            return np.asarray(shares[: len(near)].prod(0) / (shares[len(near) :].prod(0) + 1e-6))

        rows, asked = self._rows(slice(restrict_vocab or None), among), self._asked(near + far)
        if topn is None:
            return scores(rows)
        return self._search(lambda some: scores(some)[None], [asked], rows, topn)[0]

    def similar_by_vector(
        self,
        vector: Term,
        topn: int | None = 10,
        restrict_vocab: int | None = None,
        *,
        among: Iterable[Word] | None = None,
    ) -> Neighbours | Float32s:
        return self.most_similar([vector], topn=topn, restrict_vocab=restrict_vocab, among=among)

    def similar_by_word(
        self, word: Word, topn: int | None = 10, restrict_vocab: int | None = None
    ) -> Neighbours | Float32s:
        return self.similar_by_vector(word, topn, restrict_vocab)

    similar_by_key = similar_by_word

    def _query(self, positive: Terms, negative: Terms) -> tuple[Float32s, set[int]]:
        """The unit vector to search by, and the rows of the words in it."""
        if negative is None and isinstance(positive, str) and positive in self:
            row = self.get_index(positive)
            return self._vectors[row] * self._inverse_lengths()[row], {row}
        # As in gensim, a weight that is given stands as it is, also among the negative terms.
        pairs = [
            tuple(term) if isinstance(term, tuple | list) else (term, sign)
            for terms, sign in ((positive, 1.0), (negative, -1.0))
            for term in self._listed(terms)
        ]
        if not pairs:
            raise InputError("Give at least one positive or negative word.")
        for pair in pairs:
            if len(pair) != 2 or not isinstance(pair[1], Real):
                raise InputError(f"A pair must be a term and its weight, not {pair!r:.40}.")
        first, *others = (float(weight) * self._term_vector(term) for term, weight in pairs)
        query = sum(others, first)
        if others and not query.any():
            raise InputError("The positive and negative terms cancel out.")
        return unit_rows(query), self._asked(term for term, _ in pairs)

    def _asked(self, terms: Iterable[Any]) -> set[int]:
        found = (self._find(term) for term in terms if isinstance(term, str | Integral))
        return {index for index in found if index is not None}

    def _rows(self, span: slice, among: Iterable[Word] | None) -> Rows:
        for bound in filter(None, (span.start, span.stop)):
            _COUNT.check("restrict_vocab", bound)
        start, stop, _ = span.indices(len(self))
        if among is None:
            return slice(start, max(start, stop))
        rows = np.fromiter(self._asked(self._listed(among)), np.int64)
        return np.sort(rows[(start <= rows) & (rows < stop)])

    def _cosines(self, query: Float32s, rows: Rows) -> Float32s:
        cosines = self._vectors[rows].dot(query)
        cosines *= self._inverse_lengths()[rows]
        return np.asarray(cosines)

    def _search(
        self, scores_of: Callable[[Rows], Float32s], asked: list[set[int]], rows: Rows, topn: int
    ) -> list[Neighbours]:
        """For each query its best words, without those that it asked about."""
        _COUNT.check("topn", topn)
        size = rows.stop - rows.start if isinstance(rows, slice) else len(rows)
        if not (count := min(topn + max(map(len, asked)), size)):
            return [[] for _ in asked]

        def of_places(some: slice) -> Float32s:
            if not isinstance(rows, slice):
                return scores_of(rows[some])
            return scores_of(slice(rows.start + some.start, min(rows.start + some.stop, rows.stop)))

        places, scores = best_matches(of_places, len(asked), size, count)
        indices, keys = (
            places + rows.start if isinstance(rows, slice) else rows[places],
            self.index_to_key,
        )
        return [
            [(keys[i], x) for i, x in zip(best, values, strict=True) if i not in own][:topn]
            for best, values, own in zip(indices.tolist(), scores.tolist(), asked, strict=True)
        ]
