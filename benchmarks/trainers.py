"""Each tool behind the same call: from a file of tokens to words and vectors, timed."""

import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gensim.models import KeyedVectors, Word2Vec

import lexloom

# gensim's defaults, under the names that it and lexloom share.
SAME_SETTINGS = {
    "vector_size": 100,
    "window": 5,
    "negative": 5,
    "sample": 1e-3,
    "alpha": 0.025,
    "epochs": 5,
    "min_count": 5,
    "workers": 2,
    "seed": 1,
}
_FASTTEXT_FLAGS = ["-dim", "-ws", "-neg", "-t", "-lr", "-epoch", "-minCount", "-thread", "-seed"]


class Run(NamedTuple):
    seconds: float
    words: list[str]
    vectors: np.ndarray


def run_lexloom(path: Path, method: str, **settings: Any) -> Run:
    """Timed warm: a first call on a few words has loaded the kernels."""
    lexloom.train(["a b c d e f " * 10_000], method, **settings | {"epochs": 1})
    started = time.perf_counter()
    model = lexloom.train(path, method, tokenizer="whitespace", **settings)
    return Run(time.perf_counter() - started, model.index_to_key, model.vectors)


def run_lexloom_plain(path: Path, method: str, **settings: Any) -> Run:
    """With the input table as the vectors, uncentred, which is what the other tools give."""
    return run_lexloom(path, method, table="input", center=False, **settings)


def run_gensim(path: Path, method: str, **settings: Any) -> Run:
    started = time.perf_counter()
    model = Word2Vec(corpus_file=str(path), sg=method == "skipgram", **settings)
    return Run(time.perf_counter() - started, model.wv.index_to_key, model.wv.vectors)


def run_fasttext(path: Path, method: str, **settings: Any) -> Run:
    """The whole command, without character n-grams. It includes writing the vectors."""
    named = zip(_FASTTEXT_FLAGS, SAME_SETTINGS, strict=True)
    flags = [part for flag, name in named for part in (flag, str(settings[name]))]
    with tempfile.TemporaryDirectory() as folder:
        command = ["fasttext", method, "-input", path, "-output", f"{folder}/out", "-maxn", "0"]
        started = time.perf_counter()
        subprocess.run([*command, *flags, "-verbose", "0"], check=True)
        seconds = time.perf_counter() - started
        loaded = KeyedVectors.load_word2vec_format(f"{folder}/out.vec")
    return Run(seconds, loaded.index_to_key, loaded.vectors)
