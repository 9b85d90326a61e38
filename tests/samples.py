"""Generated text with a known structure, and helpers to read results back."""

import numpy as np
import pytest
import torch

from lexloom.corpus.corpus import build_corpus
from lexloom.corpus.reader import count_text
from lexloom.corpus.segments import Splitting
from lexloom.text.sources import read_passages
from lexloom.text.types import Layout

NEEDS_GPU = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
DEVICES = ["cpu", pytest.param("cuda", marks=NEEDS_GPU)]
THEMES = ["bird", "fish", "tree", "tool", "boat", "star", "song", "food"]


def themed_sentences(count=12_000, length=8, seed=0):
    """Each sentence mixes words of one theme, such as bird0 to bird24, with common words."""
    random = np.random.default_rng(seed)
    themes = random.choice(THEMES, count)
    numbers = random.integers(-12, 25, (count, length))
    common = ["the", "of", "and"]
    return [
        [f"{theme}{n}" if n >= 0 else common[n % 3] for n in row]
        for theme, row in zip(themes, numbers.tolist(), strict=True)
    ]


def theme_purity(vectors):
    """The share of themed words' five nearest neighbours that have the same theme."""
    words = [word for word in vectors if word[:4] in THEMES]
    return np.mean([[n[:4] == w[:4] for n, _ in vectors.most_similar(w, topn=5)] for w in words])


def read_corpus(passages, tokenizer="words", min_count=1, max_words=None, workers=1, **splitting):
    counted = count_text(
        passages, Splitting(tokenizer, **splitting), min_count=min_count, workers=workers
    )
    return build_corpus(counted, min_count, max_words)


def read_sentences(source, tokenizer="words", encoding=None, column=None, **options):
    """The source as the trainer sees it, turned back into lists of words."""
    corpus = read_corpus(read_passages(source, Layout(encoding, column)), tokenizer, **options)
    pieces = np.split(corpus.tokens, np.flatnonzero(corpus.tokens < 0) + 1)[:-1]
    return [[corpus.words[i] for i in piece[:-1]] for piece in pieces]


def topic_counts(rows=120, columns=80, topics=4, length=40, seed=0):
    """Word counts of documents that each mix a few topics."""
    random = np.random.default_rng(seed)
    mixtures = random.dirichlet([0.3] * topics, rows) @ random.dirichlet([0.1] * columns, topics)
    return random.poisson(length * mixtures).astype(np.float64)


def prose(theme, count, seed=0):
    """Distinct sentences of 7 to 14 words, in which only function words are not of the theme."""
    random = np.random.default_rng([seed, THEMES.index(theme)])
    rows = (random.zipf(1.3, random.integers(4, 12)) % 40 for _ in range(count))
    return [
        f"The {' '.join(f'{theme}{n}' for n in row)} is {number}."
        for number, row in enumerate(rows)
    ]


def collection(sizes=(60, 40, 20), seed=0):
    """Documents of two sentences, each on one theme, and their themes."""
    themes = np.repeat(THEMES[: len(sizes)], sizes)
    themes = np.random.default_rng(seed).permutation(themes).tolist()
    return [" ".join(prose(theme, 2, seed * 10**6 + n)) for n, theme in enumerate(themes)], themes
