"""The order of training: shuffled blocks of the corpus, dealt out to the workers in rounds."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lexloom.arrays import Int64s

# In tokens for one worker. Rounds start short, while the tables change fastest, and their longest
# bounds a worker's memory.
_FIRST_ROUND, LONGEST_ROUND = 2_000, 1_000_000
# With two workers, a round is at most this share of the training so far, and of all of it.
_SHARE_OF_PAST, _SHARE_OF_ALL = 1 / 4, 1 / 40
# With less text than this each, more workers only add merges.
_LEAST_SHARE = 10_000


@dataclass(frozen=True)
class Round:
    """What the workers train between two merges."""

    block_starts: list[Int64s]
    """Positions in the corpus, for each worker."""
    share: float
    """Of one epoch."""
    progress: float
    """The share of all training that is done halfway through it."""
    rate: float
    seed: int
    """For subsampling and window widths. It is the same throughout an epoch."""
    noise_seeds: list[int]


class Schedule:
    """Splits the epochs into rounds. The same arguments always give the same rounds."""

    def __init__(
        self,
        length: int,
        epochs: int,
        workers: int,
        alpha: float,
        seed: int,
        longest_round: int = LONGEST_ROUND,
        stretch: float = 1,
    ) -> None:
        """`stretch` lengthens the longest rounds. Longer early ones would cost quality."""
        self.workers = max(1, min(workers, length // _LEAST_SHARE))
        self.block_size = min(max(length // 512, 16), 1024)
        self._length, self.epochs, self._alpha, self._seed = length, epochs, alpha, seed
        # The more workers, the more each one misses of what the others learn in a round.
        self._pace = 1 / max(1, math.log2(self.workers))
        longest = length * epochs / self.workers * _SHARE_OF_ALL * self._pace * stretch
        longest = min(max(longest, _FIRST_ROUND), longest_round)
        self.most_blocks = math.ceil(min(longest, length / self.workers) / self.block_size)

    def blocks_of(self, worker: int) -> Int64s:
        """A worker has the same blocks in every epoch, so on a cluster they can stay with it."""
        return np.arange(worker * self.block_size, self._length, self.workers * self.block_size)

    def rounds(self, epoch: int) -> Iterator[Round]:
        """The rounds of one epoch, counted from 0, which cover each block once."""
        random = np.random.default_rng([self._seed, epoch])
        starts = [random.permutation(self.blocks_of(worker)) for worker in range(self.workers)]
        seed, count, done = int(random.integers(2**62)), len(starts[0]), 0
        while done < count:
            trained = (epoch * count + done) * self.block_size
            wanted = _FIRST_ROUND + _SHARE_OF_PAST * self._pace * trained
            blocks, left = min(math.ceil(wanted / self.block_size), self.most_blocks), count - done
            # Spread over what is left, so that the epoch does not end on a scrap of a round.
            size = math.ceil(left / math.ceil(left / blocks))
            progress = (epoch + (done + size / 2) / count) / self.epochs
            yield Round(
                block_starts=[own[done : done + size] for own in starts],
                share=size / count,
                progress=progress,
                rate=self._alpha * (1 - progress),
                seed=seed,
                noise_seeds=random.integers(2**62, size=self.workers).tolist(),
            )
            done += size
