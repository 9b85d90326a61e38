"""Measure large corpora, many workers, clusters and crashes.

Usage: python benchmarks/scale.py DATA_FOLDER [PART ...]
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
import warnings
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import psutil
from data import tokens_file
from distributed import Client
from nmf import tfidf
from report import row, run_parts, timed
from scores import analogies_and_men

import lexloom
from lexloom.cluster.connection import local_cluster
from lexloom.vectors.progress import Reporter
from lexloom.vectors.rounds.threads import Threads

TRAIN = [sys.executable, "-m", "lexloom", "train", "-q", "--tokenizer", "whitespace"]
MEMORY_CAP = 2 * 10**9


def tenfold(data: Path) -> Path:
    """Ten copies of Wikipedia. In each, a share of the rare words is spelt anew, by Heaps' law."""
    if not (path := data / "corpora" / "tenfold.tokens.txt").exists():
        text = tokens_file(data, "wikipedia").read_text("utf-8").replace("\n", " \n ").split(" ")
        ids: dict[str, int] = {}
        tokens = np.array([ids.setdefault(word, len(ids)) for word in text])
        words, counts = np.array(list(ids), object), np.bincount(tokens)
        with path.open("w", encoding="utf-8") as file:
            for copy in range(10):
                share = ((copy + 1) ** 0.55 - copy**0.55) * (copy > 0)
                new = (np.random.default_rng(copy).random(len(words)) < share) & (counts < 20)
                file.write(" ".join(np.where(new, words + f"x{copy}", words)[tokens]))
    return path


def distinct(data: Path) -> Path:
    """Wikipedia with 30 million tokens between its lines that occur once each."""
    if not (path := data / "corpora" / "distinct.tokens.txt").exists():
        lines = tokens_file(data, "wikipedia").read_text("utf-8").splitlines()
        each = 30_000_000 // len(lines) + 1
        with path.open("w", encoding="utf-8") as file:
            for n, line in enumerate(lines):
                print(line, *(f"id{n * each + i:x}" for i in range(each)), file=file)
    return path


def large(data: Path) -> None:
    """corpus | tokens | distinct | kept words | seconds | peak MB | with the reading processes"""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))

    lexloom.train(["a b c d e f " * 10_000], epochs=1)
    for corpus in tokens_file(data, "wikipedia"), tenfold(data), distinct(data):
        with tempfile.TemporaryDirectory() as folder:
            command = [*TRAIN, corpus, "-o", f"{folder}/model", "--epochs", "5"]
            started, own, whole = time.perf_counter(), 0, 0
            process = psutil.Popen(command, preexec_fn=cap)
            while process.poll() is None:
                try:
                    sizes = [one.memory_info().rss for one in [process, *process.children()]]
                except psutil.Error:
                    continue
                own, whole = max(own, sizes[0]), max(whole, sum(sizes))
                time.sleep(0.1)
            seconds, model = time.perf_counter() - started, lexloom.load(f"{folder}/model")
            sizes = model.account.tokens, model.account.words, len(model), round(seconds)
            row(corpus.name, *(f"{n:,}" for n in (*sizes, own // 10**6, whole // 10**6)))


def scored(data: Path, method: str, **options: object) -> tuple[float, str, str]:
    started = time.perf_counter()
    model = lexloom.train(tokens_file(data, "wikipedia"), method, tokenizer="whitespace", **options)
    seconds = round(time.perf_counter() - started, 1)
    return seconds, *(f"{x:.3f}" for x in analogies_and_men(data, list(model), model.vectors))


def workers(data: Path) -> None:
    """method | workers | seconds | analogies | MEN | the merge's share of the time"""
    merge, merging = Threads.merge, []
    with patch.object(Threads, "merge", lambda *given: merging.append(timed(merge, *given))):
        for method, count in ("skipgram", 1), ("skipgram", 8), ("skipgram", 32):
            merging.clear()
            seconds, *scores = scored(data, method, workers=count)
            row(method, count, seconds, *scores, f"{sum(merging) / seconds:.0%}")


def cluster(data: Path) -> None:
    """method | epochs | where | seconds | analogies | MEN | rounds | MB on loopback a round"""
    with local_cluster(2) as machines, Client(machines) as client:
        for method, epochs in ("skipgram", 10), ("skipgram", 30), ("cbow", 15):
            lexloom.train(["a b c d e f " * 10_000], method, epochs=1, cluster=client)
            run = partial(scored, data, method, epochs=epochs)
            row(method, epochs, "one thread", *run(workers=1))
            row(method, epochs, "two threads", *run(workers=2))
            sent: list[int] = []

            def note(*_: object, sent: list[int] = sent) -> None:
                sent.append(psutil.net_io_counters(pernic=True)["lo"].bytes_sent)

            with patch.object(Reporter, "end_round", note):
                result = run(cluster=client)
            row(method, epochs, "two processes", *result, len(sent), round(np.diff(sent)[-3] / 1e6))
        matrix = tfidf(data, "20newsgroups", min_df=5)
        for loss in "kullback-leibler", "frobenius":
            fits = [
                lexloom.NMF(20, beta_loss=loss, random_state=0, cluster=c) for c in (client, None)
            ]
            seconds = " / ".join(f"{timed(fit.fit, matrix):.1f}" for fit in fits)
            excess = (fits[0].reconstruction_err_ / fits[1].reconstruction_err_) ** 2 - 1
            row(f"NMF, {loss}", "two processes / threads", seconds, f"loss {excess:+.4%}")


def kills(data: Path) -> None:
    """kills | of them during a write | the same bytes as an unbroken run | files left"""
    with tempfile.TemporaryDirectory() as folder:
        command = [*TRAIN, tokens_file(data, "stories"), "--epochs", "150", "--resume", "-o"]
        subprocess.run([*command, f"{folder}/unbroken"], check=True)
        command, chance, killed, mid_write = [*command, f"{folder}/broken"], random.Random(0), 0, 0
        for _ in range(20):
            with subprocess.Popen([*command, "--checkpoint-every", "0"]) as process:
                time.sleep(chance.uniform(0.2, 1.8))
                process.kill()
            killed += process.returncode == -9
            mid_write += any(f"-{process.pid}-" in name for name in os.listdir(folder))  # noqa: PTH208
        subprocess.run(command, check=True)
        contents = [path.read_bytes() for path in Path(folder).iterdir()]
        row(killed, mid_write, len(set(contents)) == 1, len(contents) - 2)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    run_parts(__doc__, large, workers, cluster, kills)
