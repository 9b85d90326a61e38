"""Steering a summary to a query."""

from collections.abc import Iterable, Iterator

import numpy as np

from lexloom.arrays import Float64s
from lexloom.errors import warn
from lexloom.summary.reading import Reading
from lexloom.summary.themes import Themes
from lexloom.summary.worth import Worth, specificity
from lexloom.text.languages import Language, Term
from lexloom.text.words import split_words
from lexloom.vectors.word_vectors import WordVectors

_NEIGHBOURS, _LEAST_COSINE = 50, 0.45
# Beside the best match, which has 1: a sentence on the matches' topic, and any other.
_SAME_TOPIC, _UNRELATED = 0.15, 0.02


def steered(
    worth: Worth, reading: Reading, themes: Themes, query: str, vectors: WordVectors | None
) -> Worth:
    """Favour the sentences that match the query, and after them those on the same topics."""
    matrix = reading.terms.matrix
    information = matrix.rarities * specificity(reading)
    relevance, bonus = np.zeros(matrix.shape[0]), np.zeros(matrix.shape[1])
    for match in _matches(reading, query, vectors):
        # Several words near one of the query's are no better than the best of them.
        best = np.zeros_like(relevance)
        np.maximum.at(best, matrix.rows, (match * information)[matrix.terms])
        relevance, bonus = relevance + best, np.maximum(bonus, match)
    if not relevance.any():
        warn(f"No word of the query {query!r:.80} occurs in the text, so the summary ignores it.")
        return worth
    of_topics = relevance @ themes.weights / (themes.weights.sum(axis=0) + 1)
    related = themes.weights @ of_topics / (of_topics.max(initial=0) or 1)
    closeness = relevance / relevance.max() + _SAME_TOPIC * related + _UNRELATED
    return Worth(worth.terms + bonus, worth.fluency, np.sqrt(worth.priors) * closeness**2)


def _matches(reading: Reading, query: str, vectors: WordVectors | None) -> Iterator[Float64s]:
    """For each word of the query, how well each term matches it, from 0 to 1."""
    languages = list(map(Language, sorted({span.language for span in reading.spans})))

    def terms_of(words: Iterable[str]) -> list[Term]:
        return [language.analyse(word)[1] for word in words for language in languages]

    words = list(dict.fromkeys(split_words(query)))
    # A number is no topic, but it is worth asking for.
    telling = [w for w in words if w[0].isdigit() or all(full for _, full in terms_of([w]))]
    for word in telling or words:
        closeness = dict[Term, float]()
        for other, cosine in reversed(_neighbours(word, vectors) if vectors else []):
            closeness |= {term: cosine for term in terms_of(split_words(other)) if term[1]}
        closeness |= dict.fromkeys(terms_of([word]), 1.0)
        yield np.array([closeness.get(term, 0.0) for term in reading.terms.terms])


def _neighbours(word: str, vectors: WordVectors) -> list[tuple[str, float]]:
    key = next((form for form in (word, word.title(), word.upper()) if form in vectors), None)
    if key is None and vectors.subwords and vectors.subwords.vector(word) is not None:
        key = word
    found = vectors.most_similar(key, topn=_NEIGHBOURS) if key else []
    return [(other, cosine) for other, cosine in found if cosine >= _LEAST_COSINE]
