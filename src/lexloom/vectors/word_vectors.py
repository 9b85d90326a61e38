"""Looking words up and comparing them."""

import os
from collections.abc import Iterable, Iterator
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lexloom.arrays import Float32s
from lexloom.errors import InputError, UnknownWordError
from lexloom.rules import whole_number
from lexloom.vectors.model_file import read_model, write_model
from lexloom.vectors.records import Model

Term: TypeAlias = str | NDArray[Any]
Terms: TypeAlias = Term | Iterable[Term | tuple[Term, float]] | None


class WordVectors(Model):
    """Words and their vectors. Words are matched exactly, letter case included."""

    @property
    def vector_size(self) -> int:
        return int(self.vectors.shape[1])

    def __len__(self) -> int:
        return len(self.index_to_key)

    def __iter__(self) -> Iterator[str]:
        return iter(self.index_to_key)

    def __contains__(self, word: object) -> bool:
        return word in self.key_to_index

    def __getitem__(self, words: str | Iterable[str]) -> Float32s:
        """A copy of a word's vector, or a matrix with a row for each of several words."""
        if isinstance(words, str) or not isinstance(words, Iterable):
            return np.array(self.vectors[self._index(words)])
        return self.vectors[[self._index(word) for word in words]]

    def __repr__(self) -> str:
        return f"<WordVectors: {len(self):,} words, {self.vector_size} dimensions>"

    def similarity(self, w1: str, w2: str) -> float:
        """The cosine between two words' vectors."""
        return float(_unit(self.vectors[self._index(w1)]) @ _unit(self.vectors[self._index(w2)]))

    def most_similar(
        self, positive: Terms = None, negative: Terms = None, topn: int = 10
    ) -> list[tuple[str, float]]:
        """The words closest to the sum of the positive terms less the negative ones, with cosines.

        A term is a word, which counts as its unit vector and is left out of the result, or a
        vector, or a pair of either and its weight.
        """
        whole_number(0).check("topn", topn)
        terms = [*_weighted(positive, 1.0), *_weighted(negative, -1.0)]
        if not terms:
            raise InputError("Give at least one positive or negative word.")
        vectors = np.array([weight * self._term_vector(term) for term, weight in terms], np.float32)
        query = vectors.sum(axis=0)
        if len(terms) > 1 and not query.any():
            raise InputError("The positive and negative terms cancel out.")
        # Not cached, so that the user may change the vectors in place.
        lengths = np.sqrt(np.vecdot(self.vectors, self.vectors))
        cosines = self.vectors @ _unit(query) / np.where(lengths > 0, lengths, 1)
        asked = list({self._index(term) for term, _ in terms if isinstance(term, str)})
        cosines[asked] = -np.inf
        count = min(topn, len(self) - len(asked))
        best = np.argpartition(-cosines, count - 1)[:count]
        best = best[np.lexsort((best, -cosines[best]))]
        return [(self.index_to_key[index], float(cosines[index])) for index in best]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole model to one file. If that fails, an existing file is left as it was."""
        write_model(self, Path(path).expanduser())

    def _index(self, word: str) -> int:
        if not isinstance(word, str):
            raise InputError(f"A word must be a string, not {word!r:.40}.")
        if word not in self.key_to_index:
            raise UnknownWordError(word, self.index_to_key)
        return self.key_to_index[word]

    def _term_vector(self, term: Term) -> Float32s:
        if isinstance(term, str):
            return _unit(self[term])
        if np.shape(term) != (self.vector_size,):
            raise InputError(
                f"A query takes words or vectors of size {self.vector_size}, not {term!r:.40}."
            )
        return np.asarray(term, np.float32)


def load(path: str | os.PathLike[str]) -> WordVectors:
    """Read a file that `WordVectors.save` or `lexloom train` wrote."""
    return WordVectors(**read_model(Path(path).expanduser()))


def _unit(vector: Float32s) -> Float32s:
    return vector / np.float32(np.linalg.norm(vector) or 1)


def _weighted(terms: Terms, sign: float) -> list[tuple[Term, float]]:
    if terms is None:
        return []
    if (
        isinstance(terms, str)
        or not isinstance(terms, Iterable)
        or (isinstance(terms, np.ndarray) and terms.ndim == 1 and terms.dtype.kind == "f")
    ):
        return [(terms, sign)]
    # As in gensim, a weight that is given stands as it is, also among the negative terms.
    weighted = [term if isinstance(term, tuple) else (term, sign) for term in terms]
    for pair in weighted:
        if len(pair) != 2 or not isinstance(pair[1], Real):
            raise InputError(f"A pair must be a term and its weight, not {pair!r:.40}.")
    return weighted
