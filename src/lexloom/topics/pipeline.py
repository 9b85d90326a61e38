"""The stages of `find_topics`: read, choose k, factorise, describe."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from lexloom.arrays import Float64s
from lexloom.cores import one_blas_thread, threads
from lexloom.errors import InputError, warn
from lexloom.text.languages import detect_language, language_code
from lexloom.text.sources import read_documents
from lexloom.text.tables.columns import cell_text
from lexloom.text.types import Document, Layout, Source
from lexloom.topics.choosing import best, try_counts
from lexloom.topics.coherence import coherence
from lexloom.topics.fitting import Sample, topic_weights
from lexloom.topics.matrices import count_terms, distinct_rows, learn_vocabulary, weighted
from lexloom.topics.model import Topic, TopicModel, Vocabulary, relevant_terms
from lexloom.topics.options import Options
from lexloom.topics.quotes import find_quotes
from lexloom.topics.result import STABLE, Candidate, Topics, mean_shares
from lexloom.topics.stability import Halves
from lexloom.vectors.progress import Reporter

_WORDS_SHOWN, _LABEL_WORDS = 10, 3
# k="auto" leaves each topic at least this many documents.
_LEAST_DOCUMENTS = 4
# With fewer distinct documents than this, their copies are all the evidence that there is.
_FEWEST_DISTINCT = 12
_LANGUAGE_SAMPLE = 200


def read_and_describe(
    source: Source,
    group_by: str | Iterable[object] | None,
    model: TopicModel | None,
    options: Options,
    reporter: Reporter,
) -> Topics:
    """`find_topics`, for options that `with_defaults` has checked."""
    documents = _read(source, group_by, options)
    if not documents:
        raise InputError("The corpus holds no documents.")
    units = " and ".join(dict.fromkeys(document.unit for document in documents))
    reporter.say(f"Took {len(documents):,} {units} as documents.")
    texts, workers = [document.text for document in documents], options["workers"]
    if model is None:
        stop_words = options.get("stop_words") or []
        vocabulary, counts = learn_vocabulary(texts, _language(texts, options), stop_words, workers)
    else:
        vocabulary, counts = model.vocabulary, count_terms(texts, model.vocabulary, workers)
    matrix, evidence = weighted(counts, vocabulary.rarities), list[Candidate]()
    with one_blas_thread(), threads(workers) as pool:
        if model is None:
            model, weights, evidence = _learn(vocabulary, counts, matrix, options, reporter, pool)
        else:
            weights = topic_weights(matrix, model.components, workers)
    reporter.start_stage("Choosing quotes")
    return _described(model, documents, matrix, weights, evidence)


def read_and_weigh(source: Source, model: TopicModel, options: Options) -> Float64s:
    """`TopicModel.transform`."""
    texts, workers = (
        [document.text for document in _read(source, None, options)],
        options["workers"],
    )
    matrix = weighted(count_terms(texts, model.vocabulary, workers), model.vocabulary.rarities)
    return topic_weights(matrix, model.components, workers)


def _read(
    source: Source, group_by: str | Iterable[object] | None, options: Options
) -> list[Document]:
    if not isinstance(group_by, Iterable | None):
        raise InputError(f"The option 'group_by' must be a name or labels, not {group_by!r:.40}.")
    column = group_by if isinstance(group_by, str) else None
    division = options.get("documents") or "auto"
    layout = Layout(options.get("encoding"), options.get("column"), division, column)
    documents = list(read_documents(source, layout))
    if column is not None and any(document.group is None for document in documents):
        raise InputError(f"Texts have no column {column!r}; give 'group_by' a label for each.")
    if group_by is None or column is not None:
        return documents
    if len(labels := list(group_by)) != len(documents):
        raise InputError(f"'group_by' has {len(labels):,} labels for {len(documents):,} documents.")
    return [d._replace(group=cell_text(x)) for d, x in zip(documents, labels, strict=True)]


def _language(texts: list[str], options: Options) -> str:
    if given := options.get("language"):
        return language_code(given)
    filled = list(filter(str.strip, texts))
    return detect_language(
        " ".join(t[:100] for t in filled[:: 1 + len(filled) // _LANGUAGE_SAMPLE])
    )


def _learn(
    vocabulary: Vocabulary,
    counts: csr_array,
    matrix: csr_array,
    options: Options,
    reporter: Reporter,
    pool: Executor,
) -> tuple[TopicModel, Float64s, list[Candidate]]:
    k, seed, workers = options["k"], options["seed"], options["workers"]
    filled, (rows, copies) = np.flatnonzero(np.diff(counts.indptr)), distinct_rows(counts)
    most = min(len(rows), counts.shape[1])
    _check_room(k, len(filled), most)
    # Copies weigh in the fit, but they must not land in both halves and vouch for each other.
    fitted = csr_array(matrix.multiply(copies[:, None].astype(np.float32)))
    if len(rows) < _FEWEST_DISTINCT:
        rows, fitted = filled, matrix
    reporter.start_stage("Training word vectors")
    whole = pool.submit(Sample, counts, fitted, rows, seed)
    halves = Halves(counts, fitted, rows, seed, pool)
    evidence = []
    if k == "auto" and most == 1:
        k = 1
    elif k == "auto":

        def stability(count: int) -> float:
            reporter.start_stage(f"Trying {count} topics")
            return halves.agreement(count)

        evidence = try_counts(stability, min(len(rows) // _LEAST_DOCUMENTS, most))
        k = best(evidence).k
    reporter.start_stage("Factorising")
    components = whole.result().topics(k, workers)
    weights = topic_weights(matrix, components, workers)
    order = np.argsort(-mean_shares(weights), kind="stable")
    components, weights = components[order], np.ascontiguousarray(weights[:, order])
    shares, stabilities = mean_shares(weights), halves.stabilities(weights)
    if evidence and stabilities.max() < STABLE:
        warn("Found no stable topics: two halves of the documents do not give the same ones.")
    if dead := np.count_nonzero(shares < 1e-6):
        warn(f"{dead} of the {k} topics explain nothing; lower the option 'k'.")
    by_term, topics = counts[filled].tocsc(), []
    for number, terms in enumerate(relevant_terms(components, shares, _WORDS_SHOWN)):
        words = [vocabulary.words[term] for term in terms]
        scores = coherence(by_term, terms), float(stabilities[number])
        topics.append(Topic(", ".join(words[:_LABEL_WORDS]), float(shares[number]), words, *scores))
    return TopicModel(vocabulary, components, topics), weights, evidence


def _check_room(k: int | str, documents: int, most: int) -> None:
    if documents < 2:
        raise InputError(
            "Topics need several documents with words, but the corpus has one; give more, divide "
            "a file with the option 'documents', or summarise it."
        )
    if isinstance(k, int) and k > most:
        raise InputError(
            f"There are too few distinct documents or shared words for {k} topics; "
            f"set the option 'k' to at most {most:,}."
        )


def _described(
    model: TopicModel,
    documents: list[Document],
    matrix: csr_array,
    weights: Float64s,
    evidence: list[Candidate],
) -> Topics:
    components, quotes = model.components, []
    overall = np.array([topic.share for topic in model.topics]) @ components + 1e-30
    # A term is worth quoting if it is frequent in the topic, and more so than elsewhere.
    worth = np.sqrt(components) * np.log(np.maximum(components / overall, 1) + 0.01)
    half_of_strongest = weights.max(axis=1) / 2
    for number, row in enumerate(worth):
        own = weights[:, number] * (weights[:, number] >= half_of_strongest)
        found = find_quotes(documents, own * (matrix @ row), row, model.vocabulary)
        quotes.append([replace(quote, topic=number) for quote in found])
    shares = mean_shares(weights).tolist()
    return Topics(
        model.vocabulary,
        components,
        [replace(topic, share=share) for topic, share in zip(model.topics, shares, strict=True)],
        documents=documents,
        document_topics=weights,
        matrix=matrix,
        quotes=quotes,
        evidence=evidence,
    )
