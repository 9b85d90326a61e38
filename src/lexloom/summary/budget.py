"""How long a summary may be, and must be."""

import math
from typing import NamedTuple

import numpy as np

from lexloom.arrays import Bools, Int64s
from lexloom.errors import InputError
from lexloom.summary.options import Options

_LEAST_FILL = 0.8
_MOST_DEFAULT_SENTENCES = 25


class Budget(NamedTuple):
    """In words or in sentences."""

    costs: Int64s
    least: int
    """To be reached if the text allows."""
    most: int
    words: float
    """About how many words that is."""


def budget_for(options: Options, lengths: Int64s, allowed: Bools) -> Budget:
    """`lengths` are in words, and `allowed` marks the sentences that may be picked."""
    count = int(np.count_nonzero(allowed))
    if words := options.get("words"):
        if words < (shortest := lengths[allowed].min()):
            raise InputError(
                f"No sentence fits in a budget of {words}; the option 'words' must be at least "
                f"{shortest} for this text."
            )
        words = min(words, 2**40)
        return Budget(lengths, math.ceil(_LEAST_FILL * words), words, words)
    if ratio := options.get("ratio"):
        wanted = max(round(ratio * count), 1)
    elif options.get("topic") is not None:
        wanted = options.get("sentences") or count
    else:
        wanted = options.get("sentences") or min(round(count**0.37), _MOST_DEFAULT_SENTENCES)
    wanted = min(wanted, count)
    return Budget(np.ones_like(lengths), wanted, wanted, wanted * lengths[allowed].mean())


def long_start(budget: Budget, ranked: Int64s) -> list[int]:
    """Long sentences, ranked as high as can be, after which short ones are sure to fill the budget.

    A short one cannot jump from under the least to over the most, so only the long ones can block.
    """
    costs = budget.costs[ranked]
    long = costs > budget.most - budget.least + 1
    needed = budget.least - costs[~long].sum()
    reached: dict[int, list[int]] = {0: []}
    for row, cost in zip(ranked[long].tolist(), costs[long].tolist(), strict=True):
        for total, rows in list(reached.items()):
            if needed <= total + cost <= budget.most:
                return [*rows, row]
            if total + cost < needed:
                reached.setdefault(total + cost, [*rows, row])
    return []
