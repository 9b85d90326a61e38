"""The training loop: rounds of work on threads, each followed by a merge."""

import operator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from lexloom.cores import usable_cores
from lexloom.errors import DivergenceError
from lexloom.vectors.negative_sampling import NegativeSampling
from lexloom.vectors.options import Options
from lexloom.vectors.progress import Reporter
from lexloom.vectors.records import Epoch
from lexloom.vectors.schedule import Schedule

# Healthy training stays under the loss of untrained tables.
_DIVERGED = 2.0


def run_epochs(
    model: NegativeSampling, schedule: Schedule, options: Options, reporter: Reporter
) -> list[Epoch]:
    """Train, and return a record of each epoch."""
    cancelled = np.zeros(1, np.uint8)
    threads = min(schedule.workers, usable_cores())

    def run_epoch(epoch: int) -> Epoch:
        loss, examples, tokens = 0.0, 0, 0
        for round_ in schedule.rounds(epoch):
            works = list(pool.map(partial(model.work, round_, cancelled), range(schedule.workers)))
            loss += sum(work.loss for work in works)
            examples += sum(work.examples for work in works)
            tokens += sum(work.tokens for work in works)
            if not loss <= _DIVERGED * model.untrained_loss * examples:
                raise DivergenceError(
                    f"Training diverged in epoch {epoch + 1}, because the learning rate "
                    f"{options['alpha']:g} is too high; lower the option 'alpha'."
                )
            list(pool.map(operator.call, model.merges(round_, works)))
            reporter.end_round(round_.share)
        mean_loss = loss / examples if examples else model.untrained_loss
        record = Epoch(epoch=epoch + 1, loss=mean_loss, tokens=tokens, examples=examples)
        reporter.end_epoch(record)
        return record

    # The BLAS's idle threads would spin on our cores, and their number could change the result.
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(threads) as pool:
        try:
            return [run_epoch(epoch) for epoch in range(options["epochs"])]
        finally:
            cancelled[0] = True  # after Ctrl-C, the pool would wait for the round to end
