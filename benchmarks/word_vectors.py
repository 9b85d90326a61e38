"""Measure training beside its peers, and print Markdown rows.

Usage: python benchmarks/word_vectors.py DATA_FOLDER [PART ...]
"""

import time
from collections.abc import Callable
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from data import tokens_file
from gensim.models import Word2Vec
from gensim.utils import simple_preprocess
from report import row, run_parts
from scores import analogies_and_men
from trainers import SAME_SETTINGS, Run, run_fasttext, run_gensim, run_lexloom, run_lexloom_plain

from lexloom.corpus.corpus import build_corpus
from lexloom.corpus.reader import count_text
from lexloom.text.sources import read_passages

METHODS = ("skipgram", "cbow")


def measure(
    data: Path, run: Callable[..., Run], corpus: str, method: str, seeds: int = 1, **settings: Any
) -> tuple[float, str, str]:
    """Seconds, analogies and MEN, each the mean over the seeds."""
    results = []
    for seed in range(1, seeds + 1):
        seconds, words, vectors = run(
            tokens_file(data, corpus), method, **settings | {"seed": seed}
        )
        results.append((seconds, *analogies_and_men(data, words, vectors)))
    seconds, analogies, men = np.mean(results, axis=0)
    return round(seconds, 2), f"{analogies:.3f}", f"{men:.3f}"


def race(data: Path, label: str, peer: Callable[..., Run], *arguments: Any, **changes: Any) -> None:
    ours, theirs = (
        measure(data, run, *arguments, **SAME_SETTINGS | changes)
        for run in (run_lexloom_plain, peer)
    )
    pairs = (f"{a} / {b}" for a, b in zip(ours, theirs, strict=True))
    row(label, arguments[1], f"{theirs[0] / ours[0]:.1f}x", *pairs)


def gensim(data: Path) -> None:
    """corpus | method | speed-up | seconds | analogies | MEN, each as lexloom / gensim"""
    for (corpus, seeds), method in product(
        [("wikipedia", 1), ("stories", 3), ("newsgroups", 1)], METHODS
    ):
        race(data, corpus, run_gensim, corpus, method, seeds)


def variants(data: Path) -> None:
    """change | method | speed-up | seconds | analogies | MEN, for one epoch on Wikipedia"""
    for method in METHODS:
        for name, value in (("vector_size", 300), ("window", 15), ("workers", 1)):
            race(
                data, f"{name}={value}", run_gensim, "wikipedia", method, epochs=1, **{name: value}
            )
        race(data, "beside fastText", run_fasttext, "wikipedia", method, epochs=1)


def defaults(data: Path) -> None:
    """corpus | method | seconds | analogies | MEN"""
    for corpus, method in product(("wikipedia", "stories", "newsgroups"), METHODS):
        row(corpus, method, *measure(data, run_lexloom, corpus, method, workers=2))


def reading(data: Path) -> None:
    """speed-up | lexloom's seconds | gensim's seconds, from raw Wikipedia, medians of three"""
    path = data / "corpora/wikipedia.txt"
    build_corpus(count_text(["Load the kernels.\n"]))
    ours, theirs = [], []
    for _ in range(3):
        started = time.perf_counter()
        build_corpus(count_text(read_passages(path), min_count=5, workers=2), 5)
        ours.append(time.perf_counter() - started)
        started = time.perf_counter()
        with path.open(encoding="utf-8") as lines:
            Word2Vec().build_vocab(map(simple_preprocess, lines))
        theirs.append(time.perf_counter() - started)
    row(f"{median(theirs) / median(ours):.1f}x", f"{median(ours):.2f}", f"{median(theirs):.2f}")


if __name__ == "__main__":
    run_parts(__doc__, gensim, variants, defaults, reading)
