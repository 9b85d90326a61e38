"""Rounds on the threads of this process."""

import operator
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from functools import partial

import numpy as np

from lexloom.corpus.tape import gather_blocks, is_mapped
from lexloom.vectors.rounds.crew import Job
from lexloom.vectors.rounds.replicas import Replicas
from lexloom.vectors.rounds.sampler import Sampler, Work, curvatures
from lexloom.vectors.rounds.schedule import Round


class Threads:
    """A single worker trains the tables themselves, and has nothing to merge."""

    def __init__(self, job: Job, pool: Executor) -> None:
        corpus, method, options, schedule, tables = self._job = job
        self._pool, self.cancelled = pool, np.zeros(1, np.uint8)
        self._sampler = Sampler(corpus.counts, corpus.longest_sentence, method, options, schedule)
        self._replicas = [
            Replicas(table, schedule.workers, most_rows)
            for table, most_rows in zip(tables, self._sampler.most_rows, strict=True)
            if schedule.workers > 1
        ]

    def train(self, round_: Round, following: Round | None) -> list[Work]:
        workers = range(self._job.schedule.workers)
        works = list(self._pool.map(partial(self._work, round_), workers))
        self.merge(works, round_.rate)
        return works

    def merge(self, works: list[Work], rate: float) -> None:
        if self._replicas and (both := curvatures(works, rate, self._sampler.negative)):
            pairs = zip(self._replicas, both, strict=True)
            run_all(self._pool, (task for table, fading in pairs for task in table.merges(fading)))

    def pull(self) -> None:
        pass

    def push(self) -> None:
        pass

    def _work(self, round_: Round, worker: int) -> Work:
        sampler, tables, noise_seed = self._sampler, self._job.tables, round_.noise_seeds[worker]
        tokens, starts, seed = self._job.corpus.tokens, round_.block_starts[worker], round_.seed
        if is_mapped(tokens):
            tokens, starts = gather_blocks(
                tokens, starts, self._job.schedule.block_size, sampler.margin
            )
            seed = noise_seed // 2
        draw = sampler.draw(tokens, starts, seed, noise_seed)
        del tokens
        if self._replicas:
            draw, claims = sampler.claims(draw)
            inputs, outputs = (
                r.check_out(worker, c) for r, c in zip(self._replicas, claims, strict=True)
            )
            tables = inputs, outputs
        return sampler.train(tables, draw, round_.rate, self.cancelled)


def run_all(pool: Executor, tasks: Iterable[Callable[[], None]]) -> None:
    list(pool.map(operator.call, tasks))
