"""The best few of many scores, for many queries at once and in bounded memory."""

from collections.abc import Callable

import numpy as np

from lexloom.arrays import Bools, Float32s, Int64s

QUERIES_AT_ONCE = 512
_SCORES_AT_ONCE = 1 << 19
# The best of this many scores set the bar that the others must clear to be looked at again.
_SAMPLE = 1024

# Each one's query, place and score.
Hits = tuple[Int64s, Int64s, Float32s]


def best_matches(
    scores_of: Callable[[slice], Float32s], queries: int, size: int, count: int
) -> tuple[Int64s, Float32s]:
    """For each query, the places and scores of its best `count` of `size`, the earliest on a tie.

    `scores_of` gives a row for each query, and a column for each of some places.
    """
    step = max(_SCORES_AT_ONCE // queries, count)
    scores = scores_of(slice(0, step))
    sample = scores[:, :: max(scores.shape[1] // max(_SAMPLE, count), 1)].copy()
    sample.partition(-count)
    found = [_hits(scores, scores >= sample[:, -count, None], 0)]
    for start in range(step, size, step):
        if len(found) == 1 or sum(len(hits[0]) for hits in found) > 2 * count * queries:
            found = [_keep_best(found, queries, count)]
            bars = found[0][2][count - 1 :: count, None]
        scores = scores_of(slice(start, start + step))
        found.append(_hits(scores, scores > bars, start))
    _, places, best = _keep_best(found, queries, count)
    return places.reshape(queries, count), best.reshape(queries, count)


def _hits(scores: Float32s, is_hit: Bools, start: int) -> Hits:
    hits = is_hit.ravel().nonzero()[0]
    askers, places = np.divmod(hits, scores.shape[1])
    return askers, places + start, scores.take(hits)


def _keep_best(found: list[Hits], queries: int, count: int) -> Hits:
    askers, places, scores = (
        map(np.concatenate, zip(*found, strict=True)) if found[1:] else found[0]
    )
    if queries == 1:
        kept = (-scores).argsort(kind="stable")[:count]
    else:
        # One key sorts several times faster than two. Flipped so, a float's bits order as it does.
        bits = scores.view(np.int32)
        order = ((askers << 32) - (bits ^ (bits >> 31 & 0x7FFFFFFF))).argsort(kind="stable")
        kept = order[
            askers[order].searchsorted(np.arange(queries))[:, None] + np.arange(count)
        ].ravel()
    return askers[kept], places[kept], scores[kept]
