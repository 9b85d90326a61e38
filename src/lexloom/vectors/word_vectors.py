"""Looking words up and comparing them."""

import os
from collections.abc import Iterable, Iterator
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from lexloom.arrays import Float32s
from lexloom.errors import InputError, UnknownWordError
from lexloom.extras import require_extra
from lexloom.rules import whole_number
from lexloom.showing import Shown
from lexloom.vectors.evaluation.analogies import AnalogyScores, SimilarityFunction, score_analogies
from lexloom.vectors.evaluation.files import Analogies, Pairs, read_test
from lexloom.vectors.evaluation.lookup import MOST_CANDIDATES
from lexloom.vectors.evaluation.pairs import PairScores, score_pairs
from lexloom.vectors.model_file import read_model, write_model
from lexloom.vectors.prediction import word_probabilities
from lexloom.vectors.records import Model

if TYPE_CHECKING:
    import torch

Term: TypeAlias = str | NDArray[Any]
Terms: TypeAlias = Term | Iterable[Term | tuple[Term, float]] | None


class WordVectors(Model, Shown):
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
        return self._best(cosines, min(topn, len(self) - len(asked)))

    def predict_output_word(
        self, context: str | Iterable[str | None], topn: int = 10
    ) -> list[tuple[str, float]]:
        """The likeliest words for a context, with probabilities. Only the softmax methods have any.

        For `cbow-hidden` the order counts: give as many words before the gap as after it, with
        None for each place beyond the sentence's end.
        """
        whole_number(0).check("topn", topn)
        words = [context] if isinstance(context, str) else context
        indices = [None if word is None else self._index(word) for word in words]
        return self._best(word_probabilities(self, indices), min(topn, len(self)))

    def evaluate_word_analogies(
        self,
        analogies: str | os.PathLike[str],
        restrict_vocab: int = MOST_CANDIDATES,
        case_insensitive: bool = True,
        dummy4unknown: bool = False,
        similarity_function: SimilarityFunction = "3cosadd",
    ) -> AnalogyScores:
        """The accuracy on a file of analogies, the questions of each section, and the coverage.

        Questions with an unknown word are left out, or count as wrong with `dummy4unknown`.
        """
        test = cast(Analogies, read_test(analogies, Analogies))
        return score_analogies(
            self, test, restrict_vocab, case_insensitive, dummy4unknown, similarity_function
        )

    def evaluate_word_pairs(
        self,
        pairs: str | os.PathLike[str],
        delimiter: str | None = None,
        encoding: str | None = None,
        restrict_vocab: int = MOST_CANDIDATES,
        case_insensitive: bool = True,
        dummy4unknown: bool = False,
    ) -> PairScores:
        """How cosines correlate with the ratings in a file of word pairs, and the coverage.

        Pairs with an unknown word are left out, or get the cosine 0 with `dummy4unknown`.
        """
        test = cast(Pairs, read_test(pairs, Pairs, encoding, delimiter))
        return score_pairs(self, test, restrict_vocab, case_insensitive, dummy4unknown)

    def to_torch(self, freeze: bool = False) -> "torch.nn.Embedding":
        """A copy of `vectors` to fine-tune, in which a word's row is `key_to_index[word]`."""
        require_extra("torch", "to_torch")
        import torch

        embedding = torch.nn.Embedding(len(self), self.vector_size, device="meta")
        embedding.weight = torch.nn.Parameter(torch.tensor(self.vectors), requires_grad=not freeze)
        return embedding

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole model to one file. If that fails, an existing file is left as it was."""
        write_model(self, Path(path).expanduser())

    def _best(self, scores: Float32s, count: int) -> list[tuple[str, float]]:
        best = np.argpartition(-scores, count - 1)[:count]
        best = best[np.lexsort((best, -scores[best]))]
        return [(self.index_to_key[index], float(scores[index])) for index in best]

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
