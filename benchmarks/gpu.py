"""Measure everything that runs on a GPU, beside the same job on two CPU cores.

Usage: python benchmarks/gpu.py DATA_FOLDER [PART ...]
"""

import sys
import time
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pytest
import torch
from data import tokens_file
from nmf import tfidf
from report import row, run_parts, timed
from scores import analogies_and_men

import lexloom
from lexloom.vectors import pipeline

DEVICES = ("cuda", "cpu")


def trained(corpus: Any, method: str, **options: Any) -> tuple[lexloom.WordVectors, float]:
    """With the seconds of the epochs alone, after a short run that compiles."""
    run_epochs, seconds = pipeline.run_epochs, []

    def clocked(*arguments: Any) -> Any:
        started = time.perf_counter()
        result = run_epochs(*arguments)
        seconds.append(time.perf_counter() - started)
        return result

    with patch.object(pipeline, "run_epochs", clocked):
        lexloom.train(
            ["a b c d e f g h i j k l. " * 999],
            method,
            **options | {"epochs": 1, "tokenizer": "words", "word_weights": None},
        )
        return lexloom.train(corpus, method, workers=2, **options), seconds[-1]


def vectors(data: Path, devices: tuple[str, ...] = DEVICES) -> None:
    """method | device | M words/s, before subsampling | analogies | MEN"""
    for method in "skipgram", "cbow":
        for device in devices:
            corpus = tokens_file(data, "wikipedia")
            model, seconds = trained(corpus, method, tokenizer="whitespace", device=device)
            speed = model.account.kept_tokens * len(model.history) / seconds / 1e6
            scores = analogies_and_men(data, list(model), model.vectors)
            row(method, device, f"{speed:.1f}", *(f"{score:.3f}" for score in scores))


def neural(data: Path) -> None:
    """method | device | seconds of training | last loss | analogies | MEN"""
    reference = {"window": "sentence", "punctuation": True, "word_weights": "idf"}
    others = [(method, {}) for method in ("skipgram-bilinear", "cbow-softmax", "cbow-hidden")]
    for method, options in [("skipgram-softmax", reference), *others]:
        for device in DEVICES:
            model, seconds = trained(
                data / "corpora" / "stories.jsonl", method, device=device, **options
            )
            scores = model.history[-1]["loss"], *analogies_and_men(data, list(model), model.vectors)
            row(method, device, f"{seconds:.2f}", *(f"{score:.3f}" for score in scores))


def nmf(data: Path) -> None:
    """loss | speed-up at k = 100 | seconds, GPU / CPU | our loss on the GPU against the CPU's"""
    matrix = tfidf(data, "20newsgroups", min_df=5)
    for loss in "kullback-leibler", "frobenius":
        fits = [
            lexloom.NMF(100, beta_loss=loss, random_state=0, workers=2, device=d) for d in DEVICES
        ]
        there, here = (min(timed(fit.fit, matrix) for _ in range(2)) for fit in fits)
        excess = (fits[0].reconstruction_err_ / fits[1].reconstruction_err_) ** 2 - 1
        row(loss, f"{here / there:.1f}x", f"{there:.2f} / {here:.2f}", f"{excess:+.3%}")


def simulated(data: Path) -> None:
    """as for vectors, with the kernel's reference on the CPU: only the scores mean anything"""
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    import waves

    with pytest.MonkeyPatch.context() as patching:
        waves.simulate(patching)
        vectors(data)


if __name__ == "__main__":
    if torch.cuda.is_available():
        print(torch.cuda.get_device_name())
        run_parts(__doc__, vectors, neural, nmf)
    else:
        print("There is no GPU, so only the simulation can run.")
        run_parts(__doc__, simulated)
