"""Measure `lexloom.NMF` beside scikit-learn's, both with default settings.

Usage: python benchmarks/nmf.py DATA_FOLDER [PART ...]
"""

import time
import warnings
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import sklearn.decomposition
from data import records
from report import row, run_parts
from scipy.sparse import csr_array
from sklearn.datasets import load_digits
from sklearn.decomposition._nmf import _beta_divergence
from sklearn.feature_extraction.text import TfidfVectorizer

import lexloom

SOLVERS = {"kullback-leibler": "mu", "frobenius": "cd"}


def fit(estimator: Any, matrix: Any, topics: int, loss: str) -> tuple[float, float]:
    """Medians of seconds and loss, over as many seeds (at most 9) as begin within ten seconds."""
    estimator(2, beta_loss=loss, solver=SOLVERS[loss]).fit(matrix[:20])  # loads the kernels
    seconds, losses = [], []
    while sum(seconds) < 10 and len(seconds) < 9:
        model = estimator(topics, beta_loss=loss, solver=SOLVERS[loss], random_state=len(seconds))
        started = time.perf_counter()
        weights = model.fit_transform(matrix)
        seconds.append(time.perf_counter() - started)
        losses.append(_beta_divergence(matrix, weights, model.components_, loss))
    return median(seconds), median(losses)


def race(name: str, matrix: Any, topics: int) -> None:
    for loss in SOLVERS:
        ours, our_loss = fit(lexloom.NMF, matrix, topics, loss)
        theirs, their_loss = fit(sklearn.decomposition.NMF, matrix, topics, loss)
        speed = f"{theirs / ours:.1f}x", f"{ours:.3g} / {theirs:.3g}"
        row(name, topics, loss, *speed, f"{our_loss / their_loss - 1:+.2%}")


def tfidf(data: Path, name: str, count: int | None = None, min_df: int = 2) -> csr_array:
    texts = [record["text"] for record in records(data / "topics" / f"{name}.jsonl")]
    vectorizer = TfidfVectorizer(stop_words="english", min_df=min_df, max_df=0.5)
    return csr_array(vectorizer.fit_transform(texts[:count]))


def newsgroups(data: Path) -> None:
    """matrix | k | loss | speed-up | seconds, lexloom / scikit-learn | our loss against theirs"""
    matrix = tfidf(data, "20newsgroups", min_df=5)
    for topics in (20, 100):
        race(f"newsgroups, {matrix.shape[0]:,} × {matrix.shape[1]:,}", matrix, topics)


def others(data: Path) -> None:
    """the same columns, for small and dense matrices"""
    random = np.random.default_rng(0)

    def noisy_product(rows: int, columns: int, rank: int) -> np.ndarray:
        product = random.random((rows, rank)) ** 3 @ random.random((rank, columns)) ** 3
        return product + 0.2 * random.random((rows, columns))

    for name, matrix, topics in [
        ("bbc", tfidf(data, "bbc"), 5),
        ("100 news items", tfidf(data, "ag-news", 100), 4),
        ("dense digits", load_digits().data, 16),
        ("dense noise", random.random((30, 20)), 3),
        ("dense rank 5", noisy_product(200, 100, 5), 5),
        ("dense rank 20", noisy_product(2000, 1000, 20), 20),
    ]:
        race(f"{name}, {matrix.shape[0]:,} × {matrix.shape[1]:,}", matrix, topics)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    run_parts(__doc__, newsgroups, others)
