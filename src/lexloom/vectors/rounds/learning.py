"""The `Learner` of skip-gram and CBOW, whatever trains its rounds."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from itertools import chain, islice, pairwise

import numpy as np

from lexloom.cores import one_blas_thread, threads, usable_cores
from lexloom.corpus.corpus import Corpus
from lexloom.corpus.windows import keep_probabilities
from lexloom.kernels.simd import padded
from lexloom.memory import return_freed_memory
from lexloom.vectors.learner import Parameters, check_loss
from lexloom.vectors.noise_loss import measure_against_noise
from lexloom.vectors.options import Method, Options
from lexloom.vectors.records import Measures
from lexloom.vectors.rounds.crew import Crew, Job
from lexloom.vectors.rounds.ngram_table import NgramTable
from lexloom.vectors.rounds.sampler import Tables, Work, curvatures, start_tables
from lexloom.vectors.rounds.schedule import LONGEST_ROUND, Round, Schedule
from lexloom.vectors.rounds.threads import Threads, run_all
from lexloom.vectors.support import Support

# The machines of a cluster may have vectors of either width.
_WIDEST_VECTOR = 16
_CLUSTER_STRETCH = 2.7


class Rounds:
    def __init__(self, job: Job, crew: Crew, support: Support, pool: Executor) -> None:
        self._job, self._crew, self._start, self._pool = job, crew, support.start, pool
        corpus, options, self._ngrams = job.corpus, job.options, None
        self._untrained_loss = (1 + options["negative"]) * math.log(2)
        # Of the epoch so far: rounds, loss, examples and tokens.
        self._totals = np.zeros(4)
        if self._start:
            self._start.fill(*self._unpadded())
        if options["max_n"]:
            self._uses = corpus.counts * keep_probabilities(corpus.counts, options["sample"])
            self._ngrams = NgramTable(
                corpus.words, job.tables[0], options["min_n"], options["max_n"]
            )
            run_all(pool, self._ngrams.compositions())
        return_freed_memory()
        crew.push()

    def train_epoch(self, epoch: int, on_progress: Callable[[float], None]) -> Measures:
        schedule, done = self._job.schedule, int(self._totals[0])
        rounds = islice(schedule.rounds(epoch), done, None)
        is_free = not (self._ngrams or self._start)
        after = islice(schedule.rounds(epoch + 1), 1) if epoch + 1 < schedule.epochs else [None]
        for round_, following in pairwise(chain(rounds, after)):
            assert round_
            works = self._crew.train(round_, following if is_free else None)
            self._totals += [1, *np.sum([work[:3] for work in works], axis=0)]
            _, loss, examples, _ = self._totals.tolist()
            check_loss(loss, self._untrained_loss * examples, epoch, self._job.options["alpha"])
            if not is_free:
                self._constrain(round_, works)
            on_progress(round_.share)
        (_, loss, examples, tokens), self._totals = self._totals.tolist(), np.zeros(4)
        mean_loss = loss / examples if examples else self._untrained_loss
        return Measures(loss=mean_loss, tokens=int(tokens), examples=int(examples))

    def measure(self, corpus: Corpus) -> Measures:
        self._crew.pull()
        averaged = self._job.method == "cbow"
        return measure_against_noise(corpus, *self._unpadded(), self._job.options, averaged)

    def parameters(self) -> Parameters:
        self._crew.pull()
        inputs, outputs = self._unpadded()
        ngrams = self._ngrams.parameters(inputs.shape[1]) if self._ngrams else {}
        return {"input": inputs, "output": outputs, **ngrams}

    def state(self) -> Parameters:
        return {**self.parameters(), "totals": self._totals}

    def restore(self, state: Parameters) -> None:
        for name, array in self.state().items():
            array[...] = state[name]
        if self._ngrams:
            run_all(self._pool, self._ngrams.compositions())
        self._crew.push()

    def _constrain(self, round_: Round, works: list[Work]) -> None:
        """What the kernels know nothing of: shared n-grams, and frozen words."""
        self._crew.pull()
        if self._ngrams and (both := curvatures(works, round_.rate, self._job.options["negative"])):
            self._ngrams.spread(self._uses * round_.share, both[0])
            run_all(self._pool, self._ngrams.compositions())
        if self._start:
            self._start.hold(*self._unpadded(), round_.progress)
        self._crew.push()

    def _unpadded(self) -> Tables:
        (inputs, outputs), size = self._job.tables, self._job.options["vector_size"]
        return inputs[:, :size], outputs[:, :size]


@contextmanager
def learner(corpus: Corpus, method: Method, options: Options, support: Support) -> Iterator[Rounds]:
    size, on_gpu = options["vector_size"], options["device"] != "cpu"
    width = size + -size % _WIDEST_VECTOR if support.cluster or on_gpu else padded(size)
    tables = start_tables(len(corpus.words), width, options)
    job = Job(corpus, method, options, _schedule(len(corpus.tokens), options, support), tables)
    with one_blas_thread(), threads(min(options["workers"], usable_cores())) as pool:
        if support.cluster:
            from lexloom.vectors.rounds.machines import Machines

            yield Rounds(job, Machines(job, support.cluster), support, pool)
        elif on_gpu:
            from lexloom.vectors.rounds.gpu import Gpu

            yield Rounds(job, Gpu(job), support, pool)
        else:
            crew = Threads(job, pool)
            try:
                yield Rounds(job, crew, support, pool)
            finally:
                crew.cancelled[0] = True  # after Ctrl-C, the pool would wait for the round to end


def _schedule(length: int, options: Options, support: Support) -> Schedule:
    workers, longest, stretch = options["workers"], LONGEST_ROUND, 1.0
    if support.cluster:
        longest, stretch = 8 * LONGEST_ROUND, _CLUSTER_STRETCH
    elif options["device"] != "cpu":
        workers, longest = 1, 8 * LONGEST_ROUND
    elif options["max_n"]:
        longest //= 8  # shorter rounds hold fewer rows, which makes up for the n-grams' memory
    epochs, alpha, seed = options["epochs"], options["alpha"], options["seed"]
    return Schedule(length, epochs, workers, alpha, seed, longest, stretch)
