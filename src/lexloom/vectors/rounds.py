"""Training skip-gram or CBOW: rounds of work on threads, each followed by a merge."""

import operator
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import numpy as np

from lexloom.cores import one_blas_thread, usable_cores
from lexloom.corpus.corpus import Corpus
from lexloom.vectors.learner import Parameters, check_loss
from lexloom.vectors.negative_sampling import NegativeSampling
from lexloom.vectors.noise_loss import measure_against_noise
from lexloom.vectors.options import Method, Options
from lexloom.vectors.records import Measures
from lexloom.vectors.schedule import Schedule


class Rounds:
    def __init__(self, corpus: Corpus, method: Method, options: Options, pool: Executor) -> None:
        self._method, self._options, self._pool = method, options, pool
        self._schedule = Schedule(
            len(corpus.tokens),
            options["epochs"],
            options["workers"],
            options["alpha"],
            options["seed"],
        )
        self._model = NegativeSampling(corpus, method, options, self._schedule)
        self.cancelled = np.zeros(1, np.uint8)

    def train_epoch(self, epoch: int, on_progress: Callable[[float], None]) -> Measures:
        model, workers = self._model, range(self._schedule.workers)
        loss, examples, tokens = 0.0, 0, 0
        for round_ in self._schedule.rounds(epoch):
            works = list(self._pool.map(partial(model.work, round_, self.cancelled), workers))
            loss += sum(work.loss for work in works)
            examples += sum(work.examples for work in works)
            tokens += sum(work.tokens for work in works)
            check_loss(loss, model.untrained_loss * examples, epoch, self._options["alpha"])
            list(self._pool.map(operator.call, model.merges(round_, works)))
            on_progress(round_.share)
        mean_loss = loss / examples if examples else model.untrained_loss
        return Measures(loss=mean_loss, tokens=tokens, examples=examples)

    def measure(self, corpus: Corpus) -> Measures:
        inputs, outputs = self.parameters().values()
        return measure_against_noise(corpus, inputs, outputs, self._options, self._method == "cbow")

    def parameters(self) -> Parameters:
        size = self._options["vector_size"]
        return {"input": self._model.inputs[:, :size], "output": self._model.outputs[:, :size]}


@contextmanager
def learner(corpus: Corpus, method: Method, options: Options) -> Iterator[Rounds]:
    threads = min(options["workers"], usable_cores())
    with one_blas_thread(), ThreadPoolExecutor(threads) as pool:
        rounds = Rounds(corpus, method, options, pool)
        try:
            yield rounds
        finally:
            rounds.cancelled[0] = True  # after Ctrl-C, the pool would wait for the round to end
