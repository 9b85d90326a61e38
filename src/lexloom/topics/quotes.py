"""A topic's summary: sentences from the documents that are most typical of it."""

import re
from dataclasses import replace

import numpy as np

from lexloom.arrays import Float64s
from lexloom.summary.grading import Grade
from lexloom.summary.reading import Reading, read_sentences
from lexloom.summary.result import Sentence
from lexloom.summary.worth import standing
from lexloom.text.types import Document
from lexloom.topics.model import Vocabulary

_QUOTES, _DOCUMENTS, _OPENING = 3, 40, 1500
# In words. A shorter sentence has no advantage, and a far longer one is no quote.
_SHORT, _LONG = 18, 60
# What is left of a term's worth once a quote has it.
_REPEAT = 0.25
# The mark of another person's words in a mail.
_REPLY = re.compile(r"^\s*[>:|]", re.MULTILINE)


def find_quotes(
    documents: list[Document], typicality: Float64s, worth: Float64s, vocabulary: Vocabulary
) -> list[Sentence]:
    """Cover the terms of most worth, with one sentence from a document at most."""
    chosen: dict[str, Document] = {}
    for row in np.argsort(-typicality, kind="stable")[: np.count_nonzero(typicality)]:
        chosen.setdefault(documents[row].text[:_OPENING], documents[row])
        if len(chosen) == _DOCUMENTS:
            break
    openings = [document._replace(text=text) for text, document in chosen.items()]
    if not any(character.isalpha() for text in chosen for character in text):
        return []
    reading = read_sentences(openings, vocabulary.language)
    leading = np.flatnonzero(worth > worth.max() / 200).tolist()
    of_stem = {(vocabulary.stems[term], True): worth[term] for term in leading}
    return _pick(reading, np.array([of_stem.get(term, 0.0) for term in reading.terms.terms]))


def _pick(reading: Reading, values: Float64s) -> list[Sentence]:
    lengths, matrix = reading.lengths, reading.content
    rates = standing(reading) ** 2 / np.maximum(lengths, _SHORT) ** 0.7
    rates *= np.where(reading.grades == Grade.SOUND, 1, 0.2) * np.where(lengths > _LONG, 0.2, 1)
    rates *= np.where(matrix.sizes > 0.85 * np.maximum(lengths, _SHORT), 0.3, 1)  # a mere list
    for row, index in enumerate(reading.span_of.tolist()):
        span = reading.spans[index]
        rates[row] *= 0.01 if span.end >= _OPENING - 1 else 0.2 if _REPLY.search(span.spoken) else 1
    quotes: list[Sentence] = []
    while len(quotes) < _QUOTES and (scores := matrix.row_sums(values) * rates).any():
        row = int(scores.argmax())
        span = reading.spans[reading.span_of[row]]
        source, text, *_ = reading.documents[span.document]
        quotes.append(
            Sentence(text[span.start : span.end], source, span.start, span.end, None, scores[row])
        )
        values[matrix.row(row)] *= _REPEAT
        rates[reading.document_of == span.document] = 0
    return [replace(quote, score=float(quote.score / quotes[0].score)) for quote in quotes]
