"""Measure the PyTorch methods beside plain loops, evaluation beside gensim, and compare all seven.

Usage: python benchmarks/methods.py DATA_FOLDER [PART ...]
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import plain_models as plain
import torch
from data import tokens_file
from gensim.models import KeyedVectors
from report import row, run_parts, timed

import lexloom
from lexloom.corpus.corpus import Corpus
from lexloom.corpus.holding_out import hold_out
from lexloom.corpus.windows import find_windows, reach
from lexloom.vectors.methods import with_defaults
from lexloom.vectors.progress import reporting
from lexloom.vectors.reading import read
from lexloom.vectors.word_weights import word_weights

STORIES = "corpora/stories.jsonl"
OTHER_DAYS = {"monday", "tuesday", "wednesday", "thursday", "saturday", "sunday"}
HELD_OUT, SLICE_STEPS = 0.05, 500
WARM_UP = ["a b c d e f"] * 1000


def stories(data: Path, method: str, **options: Any) -> Corpus:
    with reporting(False) as reporter:
        return read(data / STORIES, with_defaults(method, options), reporter)


def train(data: Path, method: str, **options: Any) -> tuple[lexloom.WordVectors, float]:
    """Timed from the file, after a first call has loaded PyTorch and the kernels."""
    lexloom.train(WARM_UP, method, **options)
    started = time.perf_counter()
    return lexloom.train(data / STORIES, method, **options), time.perf_counter() - started


def softmax(data: Path) -> None:
    """words | pairs | IDF of "the", "cat" | weighted, plain loss | seconds | the loop's | ratio"""
    options = {"window": "sentence", "punctuation": True, "word_weights": "idf"}
    vectors, seconds = train(data, "skipgram-softmax", **options)
    corpus = stories(data, "skipgram-softmax", **options)
    weights, last = word_weights(corpus, "idf"), vectors.history[-1]
    windows = find_windows(corpus, corpus.longest_sentence, False, 0, 1)[:, :200_000]
    pairs = plain.pair_examples(windows, reach(windows), len(weights))
    run = plain.epoch_runner(plain.SkipgramSoftmax(torch.tensor(weights)))
    run(*(part[:5000] for part in pairs))
    some = SLICE_STEPS * plain.BATCH
    epoch = run(*(part[:some] for part in pairs)) * last["examples"] / some
    the, cat = (weights[vectors.key_to_index[word]] for word in ("the", "cat"))
    sizes, losses = (len(vectors), last["examples"]), (last["loss"], last["plain_loss"])
    cells = *(f"{n:,}" for n in sizes), f"{the:.2f}, {cat:.2f}", "{:.3f}, {:.3f}".format(*losses)
    row(*cells, f"{seconds:.1f}", f"{epoch:.0f}", f"{epoch / seconds:.0f}x")


def race(
    data: Path, method: str, build: Callable[[Corpus], Any], window: int, sample: float
) -> None:
    corpus = stories(data, method)
    torch.manual_seed(1)
    model, words = build(corpus), len(corpus.words)
    examples = plain.window_examples if method.startswith("cbow") else plain.pair_examples
    kept, held = (
        examples(find_windows(part, window, False, sample, 1), window, words)
        for part in hold_out(corpus, HELD_OUT, 1)
    )
    run, seconds, results = plain.epoch_runner(model), 0.0, []
    for epochs in (1, 2, 3):
        seconds += run(*kept)
        results.append((plain.mean_loss(model, *held), epochs, seconds))
    theirs = min(results)
    options = {"window": window, "sample": sample, "shrink_windows": False}
    for epochs in (1, 2, 3):
        vectors, seconds = train(data, method, epochs=epochs, held_out=HELD_OUT, **options)
        if (ours := (vectors.history[-1]["held_out_loss"], epochs, seconds))[0] <= theirs[0]:
            break
    cells = ("{:.3f}, {}, {:.0f}".format(*result) for result in (theirs, ours))
    row(method, *cells, f"{theirs[2] / ours[2]:.1f}x" if ours <= theirs else "not reached")


def bilinear(data: Path) -> None:
    """method | plain: best held-out loss, epochs, seconds | the same for lexloom | speed-up"""
    race(data, "skipgram-bilinear", lambda corpus: plain.Bilinear(corpus.counts), 5, 1e-3)


def cbow(data: Path) -> None:
    """the same columns"""
    race(data, "cbow-softmax", lambda corpus: plain.CbowSoftmax(len(corpus.words)), 5, 0)
    race(data, "cbow-hidden", lambda corpus: plain.CbowHidden(len(corpus.words), 2), 2, 0)


def evaluation(data: Path) -> None:
    """words | test | speed-up | seconds, lexloom / gensim | score, lexloom / gensim"""
    for corpus in ("stories", "wikipedia"):
        ours = lexloom.train(tokens_file(data, corpus), "cbow", tokenizer="whitespace", epochs=5)
        theirs = KeyedVectors(ours.vector_size)
        theirs.add_vectors(ours.index_to_key, ours.vectors)
        for name, kind in ("men3k.tsv", "pairs"), ("questions-words.txt", "analogies"):
            path = str(data / "word-tests" / name)
            calls = [partial(getattr(one, f"evaluate_word_{kind}"), path) for one in (ours, theirs)]
            scores = [call()[1][0] if kind == "pairs" else call()[0] for call in calls]
            seconds = np.median([list(map(timed, calls)) for _ in range(3)], axis=0)
            pairs = "{:.3g} / {:.3g}".format(*seconds), "{:.5f} / {:.5f}".format(*scores)
            row(f"{len(ours):,}", name, f"{seconds[1] / seconds[0]:.1f}x", *pairs)


def seven(data: Path) -> None:
    """method | seconds | parameters | weekdays | for each test: all (frequent, rare)"""
    lexloom.compare(WARM_UP)
    tests = [data / "word-tests" / f for f in ("questions-words.txt", "men3k.tsv", "simlex999.tsv")]
    for method, trial in lexloom.compare(data / STORIES, tests=tests).items():
        days = sum(word in OTHER_DAYS for word, _ in trial.vectors.most_similar("friday"))
        scores = (
            "{all:.2f} ({frequent:.2f}, {rare:.2f})".format(**s) for s in trial.scores.values()
        )
        row(method, f"{trial.seconds:.1f}", f"{trial.vectors.parameter_count:,}", days, *scores)
    row("coverage", *(f"{scores['coverage']:.0%}" for scores in trial.scores.values()))


if __name__ == "__main__":
    run_parts(__doc__, softmax, bilinear, cbow, evaluation, seven)
