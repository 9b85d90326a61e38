"""From documents to their sentences, and what the later steps need to know of each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

from lexloom.arrays import Int64s
from lexloom.cluster.connection import Cluster
from lexloom.corpus.terms import TermMatrix, Terms, find_terms
from lexloom.errors import InputError
from lexloom.summary.grading import Grade, grade
from lexloom.text.languages import detect_language, language_code
from lexloom.text.sentences import sentence_spans
from lexloom.text.transcripts import spoken_parts
from lexloom.text.types import Document
from lexloom.text.words import count_words

# Characters. A shorter document is taken to be in the language of the whole collection.
_ENOUGH_TO_DETECT = 400


class Span(NamedTuple):
    """A sentence in its document."""

    document: int
    start: int
    end: int
    spoken: str
    """Without a speaker's name or notes."""
    language: str
    length: int
    """In words, like the offset."""
    offset: int
    grade: Grade


@dataclass(frozen=True)
class Reading:
    """The arrays have a row for each distinct sentence, so that a repeated one counts once."""

    documents: list[Document]
    language: str
    spans: list[Span]
    terms: Terms
    content: TermMatrix
    """Without function words."""
    span_of: Int64s
    """The row's soundest occurrence."""
    document_of: Int64s
    lengths: Int64s
    offsets: Int64s
    grades: Int64s


def read_sentences(
    source: Iterable[Document], language: str | None, cluster: Cluster | None = None
) -> Reading:
    """`language` is the user's choice, if there is one."""
    given = None if language is None else language_code(language)
    documents = list(source)
    usual = given or detect_language("\n".join(document.text for document in documents))
    split = partial(_spans_of, usual, not given and len(documents) > 1)
    numbered = list(enumerate(document.text for document in documents))
    spans = list(
        chain.from_iterable(cluster.map(split, numbered) if cluster else map(split, numbered))
    )
    terms = find_terms((span.spoken, span.language) for span in spans)
    if not terms.words:
        raise InputError("The text holds no words.")
    content = terms.matrix.where(terms.has_content[terms.matrix.terms])
    facts = np.array([(span.document, span.length, span.offset, span.grade) for span in spans])
    by_row = np.lexsort((facts[:, -1], terms.row_of))
    span_of = by_row[np.diff(terms.row_of[by_row], prepend=-1) > 0]
    document_of, lengths, offsets, grades = facts[span_of].T
    grades = np.maximum(grades, Grade.WEAK * (content.sizes == 0))
    grades[terms.matrix.sizes == 0] = Grade.FRAGMENT
    return Reading(
        documents, usual, spans, terms, content, span_of, document_of, lengths, offsets, grades
    )


def _spans_of(usual: str, may_differ: bool, numbered: tuple[int, str]) -> list[Span]:
    number, text = numbered
    language = detect_language(text) if may_differ and len(text) >= _ENOUGH_TO_DETECT else usual
    return list(_split(number, text, language))


def _split(document: int, text: str, language: str) -> Iterator[Span]:
    bounds = list(sentence_spans(text, language))
    sentences = [text[start:end] for start, end in bounds]
    gaps = [text[end:start] for (_, end), (start, _) in pairwise(bounds)]
    opens_line = [True, *("\n" in gap or "\r" in gap for gap in gaps)]
    spoken, lengths = spoken_parts(sentences), list(map(count_words, sentences))
    spoken_lengths = lengths if spoken == sentences else list(map(count_words, spoken))
    grades, offsets = grade(spoken, spoken_lengths, opens_line), accumulate(lengths, initial=0)
    for i, (start, end) in enumerate(bounds):
        yield Span(
            document, start, end, spoken[i], language, lengths[i], next(offsets), next(grades)
        )
