"""From words and texts to their vectors."""

from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lexloom.arrays import Float32s, unit_rows
from lexloom.errors import InputError, UnknownWordError
from lexloom.text.types import Word
from lexloom.vectors.records import Model

Term: TypeAlias = Word | NDArray[Any]


class Lookups(Model):
    """The part of `WordVectors` that acts like a dictionary."""

    @property
    def vectors(self) -> Float32s:
        """A row for each word. Asking for it renews the queries' lengths, in case it is changed."""
        self._scales: Float32s | None = None
        return self._vectors

    @vectors.setter
    def vectors(self, vectors: Float32s) -> None:
        self._vectors, self._scales = vectors, None

    @property
    def vector_size(self) -> int:
        return int(self._vectors.shape[1])

    def __len__(self) -> int:
        return len(self.index_to_key)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.index_to_key)

    def __contains__(self, word: object) -> bool:
        """Whether it is in the vocabulary, or spells a phrase that is. N-grams do not count."""
        return word in self.key_to_index or self._phrase_index(word) is not None

    def __getitem__(self, words: Word | Iterable[Word]) -> Float32s:
        """A copy of a word's vector, or a matrix with a row for each of several words."""
        if isinstance(words, str) or not isinstance(words, Iterable):
            return self.get_vector(words)
        return np.array(list(map(self._row, words)), np.float32).reshape(-1, self.vector_size)

    def get_index(self, key: Word, default: int | None = None) -> int:
        """The word's row."""
        index = self._find(key)
        if index is None and default is None:
            raise UnknownWordError(key, self.index_to_key)
        return default if index is None else index  # type: ignore[return-value]

    def has_index_for(self, key: Word) -> bool:
        return self._find(key) is not None

    def get_vector(self, key: Word, norm: bool = False) -> Float32s:
        """A copy of the word's vector; with `norm`, of unit length."""
        return unit_rows(self._row(key)) if norm else np.array(self._row(key))

    def get_normed_vectors(self) -> Float32s:
        return unit_rows(self._vectors)

    def get_mean_vector(
        self,
        keys: Iterable[Term],
        weights: Sequence[float] | NDArray[Any] | None = None,
        pre_normalize: bool = True,
        post_normalize: bool = False,
        ignore_missing: bool = True,
    ) -> Float32s:
        """The weighted mean of words' vectors, and of vectors as they are given."""
        terms = self._listed(keys)
        factors = np.ones(len(terms), np.float32) if weights is None else np.float32(weights)  # type: ignore[arg-type]
        if not terms or np.shape(factors) != (len(terms),):
            raise InputError("A mean needs at least one word, and one weight for each.")
        rows, known = (
            np.zeros((len(terms), self.vector_size), np.float32),
            np.ones(len(terms), bool),
        )
        for number, term in enumerate(terms):
            try:
                rows[number] = self._term_vector(term, pre_normalize)
            except UnknownWordError:
                if not ignore_missing:
                    raise
                known[number] = False
        mean = factors @ rows / (np.abs(factors) @ known or 1)
        return np.asarray(unit_rows(mean) if post_normalize else mean, np.float32)

    def tokenize(self, text: str) -> list[str]:
        """The tokens that training would have made of a text, with its phrases joined."""
        from lexloom.text.tokens import split_as_trained  # loads the text libraries

        if not isinstance(text, str):
            raise InputError(f"A text must be a string, not {text!r:.40}.")
        return split_as_trained(text, self.settings, self.phrases, self.key_to_index)

    def get_text_vector(self, text: str | Iterable[Word]) -> Float32s:
        """The mean of the unit vectors of a text's tokens; zeros if none of them has a vector."""
        if isinstance(text, str):
            tokens = self.tokenize(text)
        else:
            tokens = self.phrases.join_known(self._listed(text), self.key_to_index)
        indices = list(map(self.key_to_index.get, tokens))
        known = [index for index in indices if index is not None]
        total, count = self._inverse_lengths()[known] @ self._vectors[known], len(known)
        for token, index in zip(tokens, indices, strict=True) if self.subwords else ():
            if index is None and (vector := self._from_ngrams(token)) is not None:
                total, count = total + unit_rows(vector), count + 1
        return np.asarray(total / (count or 1))

    def get_text_vectors(self, texts: Iterable[str | Iterable[Word]]) -> Float32s:
        """A row for each text or list of tokens."""
        rows = list(map(self.get_text_vector, self._listed(texts)))
        return np.array(rows, np.float32).reshape(-1, self.vector_size)

    def fill_norms(self, force: bool = False) -> None:
        """With `force`, renew the lengths after changing `vectors` through an earlier reference."""
        self._scales = None if force else self._scales
        self._inverse_lengths()

    def _inverse_lengths(self) -> Float32s:
        if (scales := self._scales) is None:
            lengths = np.sqrt(np.vecdot(self._vectors, self._vectors))
            if not np.isfinite(lengths).all():
                word = self.index_to_key[np.argmin(np.isfinite(lengths))]
                raise InputError(f"The vector of {word!r} is not finite, so it has no direction.")
            scales = self._scales = np.reciprocal(np.where(lengths > 0, lengths, 1))
        return scales

    def _find(self, key: object) -> int | None:
        if not isinstance(key, str | Integral):
            raise InputError(f"A word must be a string or an integer, not {key!r:.40}.")
        if (index := self.key_to_index.get(key)) is not None:
            return index
        if isinstance(key, str):
            return self._phrase_index(key)
        # As in gensim. Where the keys are numbers too, a row's number would be a wrong answer.
        is_row = 0 <= int(key) < len(self) and isinstance(self.index_to_key[0], str)
        return int(key) if is_row else None

    def _phrase_index(self, key: object) -> int | None:
        spaced = self.phrases and isinstance(key, str)
        return self.key_to_index.get("_".join(str(key).split())) if spaced else None

    def _from_ngrams(self, key: object) -> Float32s | None:
        return self.subwords.vector(key) if self.subwords and isinstance(key, str) else None

    def _row(self, key: Word) -> Float32s:
        index = self._find(key)
        if (row := self._from_ngrams(key) if index is None else self._vectors[index]) is None:
            raise UnknownWordError(key, self.index_to_key)
        return row

    def _term_vector(self, term: Any, norm: bool = True) -> Float32s:
        if isinstance(term, str | Integral):
            return self.get_vector(term, norm)  # type: ignore[arg-type]
        if np.shape(term) != (self.vector_size,) or not np.isfinite(term := np.float32(term)).all():
            raise InputError(
                f"A term is a word or {self.vector_size} finite numbers, not {term!r:.40}."
            )
        return np.asarray(term)

    def _listed(self, terms: Any) -> list[Any]:
        """One term alone is a list of one."""
        is_vector = isinstance(terms, np.ndarray) and terms.ndim == 1 and terms.dtype.kind == "f"
        if isinstance(terms, str) or not isinstance(terms, Iterable) or is_vector:
            return [] if terms is None else [terms]
        return list(terms)
