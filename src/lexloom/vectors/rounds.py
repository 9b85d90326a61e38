"""Training skip-gram or CBOW: rounds of work on threads, each followed by a merge."""

import operator
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import numpy as np

from lexloom.arrays import Float32s
from lexloom.cores import one_blas_thread, usable_cores
from lexloom.corpus.corpus import Corpus
from lexloom.corpus.windows import keep_probabilities
from lexloom.vectors.head_start import HeadStart
from lexloom.vectors.learner import Parameters, check_loss
from lexloom.vectors.negative_sampling import NegativeSampling, Work, curvatures
from lexloom.vectors.ngram_table import NgramTable
from lexloom.vectors.noise_loss import measure_against_noise
from lexloom.vectors.options import Method, Options
from lexloom.vectors.records import Measures
from lexloom.vectors.schedule import LONGEST_ROUND, Round, Schedule


class Rounds:
    def __init__(
        self,
        corpus: Corpus,
        method: Method,
        options: Options,
        start: HeadStart | None,
        pool: Executor,
    ) -> None:
        self._method, self._options, self._pool = method, options, pool
        self._schedule = Schedule(
            len(corpus.tokens),
            options["epochs"],
            options["workers"],
            options["alpha"],
            options["seed"],
            # Shorter rounds hold fewer rows, which makes up for the memory of the n-grams.
            LONGEST_ROUND // 4 if options["max_n"] else LONGEST_ROUND,
        )
        self._model = NegativeSampling(corpus, method, options, self._schedule)
        self._start, self._ngrams = start, None
        self._uses = corpus.counts * keep_probabilities(corpus.counts, options["sample"])
        if start:
            start.fill(*self._tables())
        if options["max_n"]:
            self._ngrams = NgramTable(
                corpus.words, self._model.inputs, options["min_n"], options["max_n"]
            )
            self._run(self._ngrams.compositions())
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
            self._end_round(round_, works)
            on_progress(round_.share)
        mean_loss = loss / examples if examples else model.untrained_loss
        return Measures(loss=mean_loss, tokens=tokens, examples=examples)

    def measure(self, corpus: Corpus) -> Measures:
        inputs, outputs = self._tables()
        return measure_against_noise(corpus, inputs, outputs, self._options, self._method == "cbow")

    def parameters(self) -> Parameters:
        inputs, outputs = self._tables()
        ngrams = self._ngrams.parameters(inputs.shape[1]) if self._ngrams else {}
        return {"input": inputs, "output": outputs, **ngrams}

    def _end_round(self, round_: Round, works: list[Work]) -> None:
        if (len(works) > 1 or self._ngrams) and any(work.tokens for work in works):
            both = curvatures(works, round_.rate, self._options["negative"])
            self._run(self._model.merges(both))
            if self._ngrams:
                self._ngrams.spread(self._uses * round_.share, both[0])
                self._run(self._ngrams.compositions())
        if self._start:
            self._start.hold(*self._tables(), round_.progress)

    def _run(self, tasks: Iterable[Callable[[], None]]) -> None:
        list(self._pool.map(operator.call, tasks))

    def _tables(self) -> tuple[Float32s, Float32s]:
        size = self._options["vector_size"]
        return self._model.inputs[:, :size], self._model.outputs[:, :size]


@contextmanager
def learner(
    corpus: Corpus, method: Method, options: Options, start: HeadStart | None = None
) -> Iterator[Rounds]:
    threads = min(options["workers"], usable_cores())
    with one_blas_thread(), ThreadPoolExecutor(threads) as pool:
        rounds = Rounds(corpus, method, options, start, pool)
        try:
            yield rounds
        finally:
            rounds.cancelled[0] = True  # after Ctrl-C, the pool would wait for the round to end
