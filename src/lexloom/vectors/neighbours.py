"""The best few of many scores, for many queries at once and in bounded memory."""

from collections.abc import Callable

import numpy as np

from lexloom.arrays import Float32s, Int64s

QUERIES_AT_ONCE = 1024
_SCORES_AT_ONCE = 1 << 20
# The best of this many scores set the bar that the others must clear to be looked at again.
_FIRST_LOOK = 2048


def best_matches(
    scores_of: Callable[[slice], Float32s], queries: int, size: int, count: int
) -> tuple[Int64s, Float32s]:
    """For each query, the places and scores of its best `count` of `size`, the earliest on a tie.

    `scores_of` gives a row for each query, and a column for each of some places.
    """
    step = max(_SCORES_AT_ONCE // queries, count)
    found: list[tuple[Int64s, Int64s, Float32s]] = []
    bars, held = np.zeros((queries, 1), np.float32), 0
    for start in range(0, size, step):
        scores = scores_of(slice(start, start + step))
        if not start:
            bars = np.partition(scores[:, : max(_FIRST_LOOK, count)], -count)[:, -count, None]
        hits = np.flatnonzero(scores > bars if start else scores >= bars)
        askers, places = np.divmod(hits, scores.shape[1])
        found.append((askers, places + start, scores.ravel()[hits]))
        if (held := held + len(hits)) > 3 * count * queries or start + step >= size:
            found, held = [_keep_best(found, queries, count)], 0
            bars = found[0][2][count - 1 :: count, None]
    return found[0][1].reshape(queries, count), found[0][2].reshape(queries, count)


def _keep_best(
    found: list[tuple[Int64s, Int64s, Float32s]], queries: int, count: int
) -> tuple[Int64s, Int64s, Float32s]:
    askers, places, scores = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((-scores, askers.astype(np.int16)))
    kept = order[askers[order].searchsorted(np.arange(queries))[:, None] + np.arange(count)].ravel()
    return askers[kept], places[kept], scores[kept]
