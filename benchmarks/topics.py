"""Measure `lexloom.find_topics` beside scikit-learn's tf-idf and KL NMF.

Usage: python benchmarks/topics.py DATA_FOLDER [PART ...]
"""

import time
import warnings
from pathlib import Path

import numpy as np
from data import records
from report import row, run_parts
from sklearn.decomposition import NMF
from sklearn.decomposition._nmf import _beta_divergence
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score

import lexloom
from lexloom.topics.coherence import coherence

SEEDS = (1, 2, 3)


def collections(data: Path) -> dict[str, tuple[list[str], list[object]]]:
    found = {}
    for name in "20newsgroups", "bbc", "ag-news":
        rows = records(data / "topics" / f"{name}.jsonl")
        found[name] = [row["text"] for row in rows], [row["label"] for row in rows]
    products = enumerate(records(data / "summaries" / "reviews.jsonl"))
    pairs = [(line, n) for n, row in products for line in row["text"].splitlines() if line.strip()]
    found["review sentences"] = [line for line, _ in pairs], [n for _, n in pairs]
    return found


def peer(k: int, seed: int) -> NMF:
    return NMF(k, beta_loss="kullback-leibler", solver="mu", random_state=seed)


def npmi(texts: list[str], topics: list[list[str]]) -> float:
    """Over the words as they are shown, with scikit-learn's tokeniser, so stems give no edge."""
    counter = CountVectorizer(vocabulary=sorted({word for words in topics for word in words}))
    counts = counter.fit_transform(texts).tocsc()
    return np.mean([coherence(counts, [counter.vocabulary_[w] for w in ws]) for ws in topics])


def quality(data: Path) -> None:
    """collection | k | NMI, lexloom / scikit-learn | NPMI | seconds | speed-up | excess loss"""
    for name, (texts, labels) in collections(data).items():
        k, ours = len(set(labels)), []
        lexloom.find_topics(texts[:400], 2)  # loads the kernels
        for seed in SEEDS:
            started = time.perf_counter()
            found = lexloom.find_topics(texts, k, seed=seed)
            seconds = time.perf_counter() - started
            score = normalized_mutual_info_score(labels, found.document_topics.argmax(axis=1))
            ours.append([score, npmi(texts, found.top_words(10)), seconds])
        # Its start hardly depends on the seed.
        started = time.perf_counter()
        vectorizer = TfidfVectorizer(stop_words="english", min_df=5, max_df=0.5, sublinear_tf=True)
        weights = (model := peer(k, 1)).fit_transform(vectorizer.fit_transform(texts))
        seconds = time.perf_counter() - started
        words = vectorizer.get_feature_names_out()[np.argsort(-model.components_)[:, :10]].tolist()
        main = (weights * model.components_.sum(axis=1)).argmax(axis=1)
        theirs = [normalized_mutual_info_score(labels, main), npmi(texts, words), seconds]
        means = np.mean(ours, axis=0)
        pairs = [f"{a:.3g} / {b:.3g}" for a, b in zip(means, theirs, strict=True)]
        row(name, k, *pairs, f"{seconds / means[2]:.1f}x", f"{excess_loss(found):+.2%}")


def excess_loss(found: lexloom.Topics) -> float:
    matrix, model = found.matrix.astype(float), peer(found.k, 1)
    theirs = _beta_divergence(matrix, model.fit_transform(matrix), model.components_, 1)
    weights = found.document_topics * matrix.sum(axis=1)[:, None]
    return _beta_divergence(matrix, weights, found.components, 1) / theirs - 1


def auto(data: Path) -> None:
    """collection | labels | k chosen with each seed | time against that of a fixed k"""
    for name, (texts, labels) in collections(data).items():
        lexloom.find_topics(texts[:400], 2)
        started = time.perf_counter()
        lexloom.find_topics(texts, len(set(labels)))
        middle = time.perf_counter()
        chosen = [str(lexloom.find_topics(texts, seed=seed).k) for seed in SEEDS]
        ratio = (time.perf_counter() - middle) / len(SEEDS) / (middle - started)
        row(name, len(set(labels)), ", ".join(chosen), f"{ratio:.1f}x")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    run_parts(__doc__, quality, auto)
