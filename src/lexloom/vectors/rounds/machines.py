"""Rounds on a Dask cluster.

Each worker keeps a shard of the text, and owns a part of the rows. In a round it asks the owners
for the rows that its text needs, trains them and sends them back, and each owner merges its part.
"""

import operator
import time
from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from lexloom.arrays import Float32s, Int32s, Int64s, aligned_zeros
from lexloom.cluster.connection import Cluster, WorkerLostError
from lexloom.corpus.tape import gather_blocks
from lexloom.errors import warn
from lexloom.vectors.rounds.crew import Job
from lexloom.vectors.rounds.replicas import Claim, merge_copies
from lexloom.vectors.rounds.sampler import Draw, Sampler, Tables, Work, curvatures
from lexloom.vectors.rounds.schedule import Round

Result = TypeVar("Result")
Claims = tuple[Claim, Claim]

_MOST_PARTS = 32
# The tables come home this often, but for at most this share of the time, so that a lost worker
# costs only the rounds since.
_SECONDS_BETWEEN_PULLS, _PULLING_SHARE = 60, 0.05
_MOST_ATTEMPTS = 10


class Machines:
    def __init__(self, job: Job, cluster: Cluster) -> None:
        corpus, method, options, schedule, _ = self._job = job
        self._cluster, words = cluster, np.arange(len(corpus.words))
        # Rows are dealt out like cards, so that every part has frequent and rare ones.
        count = min(schedule.workers, _MOST_PARTS, len(words))
        self._rows = [words[part::count] for part in range(count)]
        self._edges = np.cumsum([0, *map(len, self._rows)]).tolist()
        order = np.concatenate(self._rows)
        self._new_ids = np.append(order.argsort(), -1).astype(np.int32)
        self._sampler = Sampler(
            corpus.counts[order], corpus.longest_sentence, method, options, schedule
        )
        self._homes, self._shards, self._parts = list[str](), list[Any](), list[Any]()
        self._ahead: tuple[list[Any], list[Any]] | None = None
        self._unpulled: list[Round] = []
        self._next_pull = time.monotonic() + _SECONDS_BETWEEN_PULLS

    def train(self, round_: Round, following: Round | None) -> list[Work]:
        works = self._despite_losses(lambda: self._run(round_, following))
        self._unpulled.append(round_)
        if (started := time.monotonic()) > self._next_pull:
            self.pull()
            self.push()  # or the scheduler would remember every task that led here
            wait = max(_SECONDS_BETWEEN_PULLS, (time.monotonic() - started) / _PULLING_SHARE)
            self._next_pull = started + wait
        return works

    def pull(self) -> None:
        if self._unpulled:
            parts = self._despite_losses(lambda: self._cluster.gather(self._parts, self._homes))
            for rows, part in zip(self._rows, parts, strict=True):
                self._job.tables[0][rows], self._job.tables[1][rows] = part
            self._unpulled = []

    def push(self) -> None:
        self._parts = []

    def _despite_losses(self, action: Callable[[], Result]) -> Result:
        """A round is a function of the tables, so running lost ones again gives the same bytes."""
        for _ in range(_MOST_ATTEMPTS):
            try:
                if not self._shards:
                    self._send_text()
                if not self._parts:
                    self._send_tables()
                    for round_ in self._unpulled:
                        self._run(round_, None)
                return action()
            except WorkerLostError:
                warn(f"A worker was lost; {len(self._unpulled) + 1} rounds are trained again.")
                self._shards, self._parts = [], []
        raise WorkerLostError("The cluster keeps losing workers; they may be short of memory.")

    def _send_text(self) -> None:
        schedule, tokens, shards = self._job.schedule, self._job.corpus.tokens, []
        self._homes = self._cluster.homes(schedule.workers)
        for worker, home in enumerate(self._homes):
            starts = schedule.blocks_of(worker)
            text, places = gather_blocks(tokens, starts, schedule.block_size, self._sampler.margin)
            self._new_ids.take(text, out=text, mode="wrap")
            sampler, shard = (
                self._cluster.send(x, home) for x in (self._sampler, (text, starts, places))
            )
            shards.append((sampler, shard))
        self._shards = shards

    def _send_tables(self) -> None:
        self._ahead = None
        inputs, outputs = self._job.tables
        homes = zip(self._rows, self._homes, strict=False)
        self._parts = [self._cluster.send((inputs[r], outputs[r]), home) for r, home in homes]

    def _run(self, round_: Round, following: Round | None) -> list[Work]:
        """Only the workers' sums come here. They go on to the following round meanwhile."""
        works, parts = self._ahead or self._submit(round_, self._parts)
        self._ahead = self._submit(following, parts) if following else None
        sums, self._parts = self._cluster.gather(works, self._homes), parts
        return sums

    def _submit(self, round_: Round, parts: list[Any]) -> tuple[list[Any], list[Any]]:
        """Futures of the workers' sums, and of the parts after the round."""
        on, spans = self._cluster.submit, list(pairwise(self._edges))
        owners = list(zip(self._homes, parts, strict=False))
        works, returns = [], []
        for worker, (home, (sampler, shard)) in enumerate(
            zip(self._homes, self._shards, strict=True)
        ):
            starts, seed = round_.block_starts[worker], round_.noise_seeds[worker]
            drawn = on(home, _draw, sampler, shard, starts, seed)
            asks = [on(home, _ask, drawn, *span) for span in spans]
            lent = [
                on(owner, _lend, part, ask) for (owner, part), ask in zip(owners, asks, strict=True)
            ]
            trained = on(home, _train, sampler, drawn, round_.rate, *lent)
            works.append(on(home, operator.getitem, trained, 0))
            returns.append([on(home, _give_back, trained, ask, n) for n, ask in enumerate(asks)])
        return works, [
            on(
                owner,
                _merge,
                part,
                round_.rate,
                self._sampler.negative,
                works,
                [r[n] for r in returns],
            )
            for n, (owner, part) in enumerate(owners)
        ]


def _draw(
    sampler: Sampler, shard: tuple[Int32s, Int64s, Int64s], starts: Int64s, seed: int
) -> tuple[Draw, Claims]:
    text, own_starts, places = shard
    return sampler.claims(
        sampler.draw(text, places[own_starts.searchsorted(starts)], seed // 2, seed)
    )


def _ask(drawn: tuple[Draw, Claims], first: int, end: int) -> list[Claim]:
    """The rows wanted from one part, numbered within it."""
    spans = (slice(*claim.rows.searchsorted([first, end])) for claim in drawn[1])
    return [Claim(c.rows[s] - first, c.uses[s]) for c, s in zip(drawn[1], spans, strict=True)]


def _lend(part: Tables, claims: list[Claim]) -> list[Float32s]:
    return [table.take(claim.rows, axis=0) for table, claim in zip(part, claims, strict=True)]


def _train(
    sampler: Sampler, drawn: tuple[Draw, Claims], rate: float, *lent: list[Float32s]
) -> tuple[Work, list[list[Float32s]]]:
    copies, pieces = [], []
    for rows in zip(*lent, strict=True):
        ends = np.cumsum(list(map(len, rows)))
        copies.append(np.concatenate(rows, out=aligned_zeros(ends[-1], rows[0].shape[1])))
        pieces.append(np.split(copies[-1], ends[:-1]))
    return sampler.train((copies[0], copies[1]), drawn[0], rate, np.zeros(1, np.uint8)), pieces


def _give_back(
    trained: tuple[Work, list[list[Float32s]]], claims: list[Claim], part: int
) -> list[tuple[Claim, Float32s]]:
    return [(claim, pieces[part]) for claim, pieces in zip(claims, trained[1], strict=True)]


def _merge(
    part: Tables,
    rate: float,
    negative: int,
    works: list[Work],
    returns: list[list[tuple[Claim, Float32s]]],
) -> Tables:
    """Into a copy, since Dask may run a task twice."""
    merged = part[0].copy(), part[1].copy()
    fadings = curvatures(works, rate, negative) or ()
    for table, fading, returned in zip(merged, fadings, zip(*returns, strict=True), strict=False):
        claims, copies = zip(*returned, strict=True)
        firsts = np.cumsum([0, *map(len, copies)])[:-1]
        for task in merge_copies(table, np.concatenate(copies), firsts, claims, fading, 1):
            task()
    return merged
