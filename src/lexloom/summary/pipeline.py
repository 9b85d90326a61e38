"""The stages of `summarize`: read, find the topics, weigh, pick."""

from typing import cast

import numpy as np

from lexloom.arrays import Bools, Float64s
from lexloom.cluster.connection import Cluster
from lexloom.errors import InputError
from lexloom.summary import order
from lexloom.summary.budget import budget_for
from lexloom.summary.grading import Grade
from lexloom.summary.options import Options
from lexloom.summary.query import steered
from lexloom.summary.reading import Reading, read_sentences
from lexloom.summary.result import Sentence, Summary, Topic
from lexloom.summary.selection import select
from lexloom.summary.themes import Themes, find_themes
from lexloom.summary.worth import assess, specificity
from lexloom.text.sources import read_documents
from lexloom.text.types import Document, Layout, Source
from lexloom.vectors.word_vectors import WordVectors

_WORDS_SHOWN = 10


def read(source: Source, options: Options) -> list[Document]:
    return list(read_documents(source, Layout(options.get("encoding"), options.get("column"))))


def summarize_one(options: Options, document: Document) -> Summary:
    """A document that has nothing to pick from gets an empty summary, and ends no batch."""
    if not any(map(str.isalnum, document.text)):
        return Summary([], [], [], "", [], np.zeros((0, 0)), [document])
    try:
        return summarize_documents([document], options)
    except InputError as error:
        raise InputError(f"In the document {document.source}: {error}") from error


def summarize_documents(
    documents: list[Document], options: Options, cluster: Cluster | None = None
) -> Summary:
    """`summarize`, for options that `with_defaults` has checked."""
    vectors, query = cast(WordVectors | None, options.get("vectors")), options.get("query")
    reading = read_sentences(documents, options.get("language"), cluster)
    cohesion = order.cohesion(reading)
    themes = find_themes(reading, cohesion, options.get("k"), options["weighting"], options["seed"])
    earliness = order.earliness(reading, themes.weights, order.primacy(reading, cohesion))
    worth = assess(reading, themes, earliness)
    keywords = _top_words(reading, worth.terms)
    if query is not None:
        worth = steered(worth, reading, themes, query, vectors)
    # A text of nothing but headings is summarised by them.
    whole = reading.grades <= max(Grade.WEAK, reading.grades.min())
    allowed = _on_topic(whole, themes, options)
    budget = budget_for(options, reading.lengths, allowed)
    rows, scores = select(reading, themes, worth, budget, allowed)
    sentences = _sentences(reading, themes, scores * whole)
    top_words = [_top_words(reading, row) for row in themes.terms * specificity(reading)]
    return Summary(
        [sentences[index] for index in sorted(reading.span_of[rows])],
        list(map(Topic, themes.shares.tolist(), top_words)),
        keywords,
        reading.language,
        sentences,
        themes.weights[reading.terms.row_of],
        reading.documents,
    )


def _on_topic(whole: Bools, themes: Themes, options: Options) -> Bools:
    if (topic := options.get("topic")) is None:
        return whole
    if topic >= (count := len(themes.shares)):
        raise InputError(
            f"There is no topic {topic}: the text has {count}, which count from 0; "
            "the option 'k' sets how many."
        )
    weights, threshold = themes.weights[:, topic], options["threshold"]
    if (greatest := weights[whole].max()) < threshold:
        raise InputError(
            f"No sentence has a weight of {threshold} in topic {topic}; the greatest is "
            f"{np.floor(greatest * 100) / 100}, so lower the option 'threshold'."
        )
    return whole & (weights >= threshold)


def _sentences(reading: Reading, themes: Themes, scores: Float64s) -> list[Sentence]:
    # The column in front wins only where all weights are 0.
    topics = (np.pad(themes.weights, [(0, 0), (1, 0)]).argmax(axis=1) - 1).tolist()
    relative = (scores / (scores.max() or 1)).tolist()
    sentences = []
    for span, row in zip(reading.spans, reading.terms.row_of.tolist(), strict=True):
        source, text, *_ = reading.documents[span.document]
        topic = topics[row] if topics[row] >= 0 else None
        sentences.append(
            Sentence(
                text[span.start : span.end], source, span.start, span.end, topic, relative[row]
            )
        )
    return sentences


def _top_words(reading: Reading, weights: Float64s) -> list[str]:
    best = np.argsort(-weights, kind="stable")[:_WORDS_SHOWN]
    return [reading.terms.words[term] for term in best[weights[best] > weights[best[0]] / 100]]
