"""Documents as counts of terms, and as tf-idf weights."""

import re
from collections.abc import Iterable
from itertools import count, pairwise

import numpy as np
from scipy.sparse import csr_array

from lexloom.arrays import Float64s, Int64s
from lexloom.corpus.reader import count_words_in
from lexloom.errors import InputError
from lexloom.text.english import NON_ANSWER
from lexloom.text.languages import Language
from lexloom.text.words import split_words
from lexloom.topics.model import Vocabulary

MOST_TERMS = 50_000
# A term in a greater share of the documents than this tells none of them apart.
_MOST_SHARE = 0.9
_ADDRESS = re.compile(
    r"(?<![\w.+-])(?:(?:https?://|www\.)[!-~]+|[\w.+-]{1,64}@[\w-]+\.[\w.-]+)", re.A
)


def learn_vocabulary(
    texts: list[str], code: str, stop_words: list[str], workers: int
) -> tuple[Vocabulary, csr_array]:
    """The terms that can link documents, the most widespread first, and their counts."""
    counts, words = _word_counts(texts, workers)
    language = Language(code)
    ignored = {language.analyse(word)[1] for word in split_words(" ".join(stop_words))}
    analysed = list(map(language.analyse, words))
    stems = {stem: None for _, (stem, full) in analysed if full and (stem, full) not in ignored}
    columns = _columns((term for _, term in analysed), stems)
    by_stem = _regrouped(counts, columns, len(stems))
    frequencies = np.bincount(by_stem.indices, minlength=len(stems))
    kept = _informative(frequencies, int(np.count_nonzero(np.diff(by_stem.indptr))))
    commonest: dict[int, str] = {}
    for word in np.argsort(-counts.sum(axis=0), kind="stable").tolist():
        commonest.setdefault(columns[word], analysed[word][0])
    names = list(stems)
    vocabulary = Vocabulary(
        code,
        [names[term] for term in kept.tolist()],
        [commonest[term] for term in kept.tolist()],
        1 + np.log((1 + len(texts)) / (1 + frequencies[kept])),
    )
    return vocabulary, _sorted(by_stem[:, kept])


def count_terms(texts: list[str], vocabulary: Vocabulary, workers: int) -> csr_array:
    counts, words = _word_counts(texts, workers)
    terms = (term for _, term in map(Language(vocabulary.language).analyse, words))
    return _regrouped(counts, _columns(terms, vocabulary.stems), len(vocabulary.stems))


def distinct_rows(counts: csr_array) -> tuple[Int64s, Int64s]:
    """The first of each set of equal rows that hold a term, and for every row its set's size."""
    cells, first = np.column_stack([counts.indices, counts.data]), dict[bytes, int]()
    spans = enumerate(pairwise(counts.indptr.tolist()))
    leaders = [first.setdefault(cells[a:b].tobytes(), row) for row, (a, b) in spans if a < b]
    return np.array(list(first.values())), np.bincount(leaders, minlength=counts.shape[0])


def weighted(counts: csr_array, rarities: Float64s | None) -> csr_array:
    """Damped counts, times any rarities, in rows of unit length."""
    matrix = counts.astype(np.float32)
    matrix.data = 1 + np.log(matrix.data)
    if rarities is not None:
        matrix.data *= rarities[matrix.indices]
    matrix.data /= np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
    return matrix


def _word_counts(texts: list[str], workers: int) -> tuple[csr_array, list[str]]:
    def without_noise(text: str) -> str:
        if len(text) < 40 and NON_ANSWER.fullmatch(text):
            return ""
        return _ADDRESS.sub(" ", text) if "@" in text or "://" in text or "www." in text else text

    return count_words_in(map(without_noise, texts), workers)


def _columns(terms: Iterable[tuple[str, bool]], stems: Iterable[str]) -> Int64s:
    """Where each term is among the stems, or -1."""
    places = dict(zip(stems, count(), strict=False))
    return np.array([places.get(stem, -1) if full else -1 for stem, full in terms], np.int64)


def _regrouped(counts: csr_array, columns: Int64s, size: int) -> csr_array:
    words = np.flatnonzero(columns >= 0)
    ones = np.ones(len(words), counts.dtype)
    return _sorted(counts @ csr_array((ones, (words, columns[words])), (len(columns), size)))


def _sorted(matrix: csr_array) -> csr_array:
    """So that a document's sums round alike, whatever it is read with."""
    matrix.sort_indices()
    return matrix


def _informative(frequencies: Int64s, documents: int) -> Int64s:
    """The limits give way in a collection so small or so uniform that they would leave nothing."""
    if not len(frequencies):
        raise InputError("The documents hold no words other than function words and numbers.")
    shared = frequencies > 1
    choices = shared & (frequencies <= _MOST_SHARE * documents), shared, frequencies > 0
    kept = np.flatnonzero(next(choice for choice in choices if choice.any()))
    return kept[np.argsort(-frequencies[kept], kind="stable")][:MOST_TERMS]
