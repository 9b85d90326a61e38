"""The training loop: rounds of work on threads, each followed by a merge."""

import operator
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from lexloom.errors import DivergenceError
from lexloom.vectors.negative_sampling import NegativeSampling
from lexloom.vectors.options import Options, usable_cores
from lexloom.vectors.records import Epoch
from lexloom.vectors.schedule import Schedule

# Healthy training stays under the loss of untrained tables.
_DIVERGED = 2.0


def run_epochs(
    model: NegativeSampling, schedule: Schedule, options: Options, on_round: Callable[[float], None]
) -> Iterator[Epoch]:
    """Train, and yield a record of each epoch. `on_round` hears each round's share of an epoch."""
    cancelled = np.zeros(1, np.uint8)
    threads = min(schedule.workers, usable_cores())
    # The BLAS's idle threads would spin on our cores, and their number could change the result.
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(threads) as pool:
        try:
            for epoch in range(options["epochs"]):
                sums = np.zeros(3)
                for round_ in schedule.rounds(epoch):
                    work = partial(model.work, round_, cancelled)
                    sums += np.sum(list(pool.map(work, range(schedule.workers))), axis=0)
                    loss, examples, words = sums.tolist()
                    if not loss <= _DIVERGED * model.untrained_loss * examples:
                        raise DivergenceError(
                            f"Training diverged in epoch {epoch + 1}, because the learning rate "
                            f"{options['alpha']:g} is too high; lower the option 'alpha'."
                        )
                    list(pool.map(operator.call, model.merges(round_)))
                    on_round(round_.share)
                yield Epoch(
                    epoch=epoch + 1,
                    loss=loss / examples if examples else model.untrained_loss,
                    tokens=int(words),
                    examples=int(examples),
                )
        finally:
            cancelled[0] = True  # after Ctrl-C, the pool would wait for the round to end
