"""Choosing the number of topics: as many as both halves of the collection agree on."""

import math
from collections.abc import Callable

from lexloom.topics.result import Candidate

_LADDER = (2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 50)
# Stability above this counts for a number of topics, and stability under it counts against.
_BAR = 0.5
_PATIENCE, _REFINEMENTS = 4, 3


def try_counts(stability: Callable[[int], float], most: int) -> list[Candidate]:
    """Climb the ladder until the score has stopped rising, then try the gaps beside the best."""
    tried: dict[int, Candidate] = {}

    def attempt(k: int) -> None:
        found = stability(k)
        tried[k] = Candidate(k, found, (found - _BAR) * math.log2(k))

    for k in (k for k in _LADDER if k <= max(most, 2)):
        attempt(k)
        if sum(other > best(list(tried.values())).k for other in tried) >= _PATIENCE:
            break
    for _ in range(_REFINEMENTS):
        counts, leader = sorted(tried), best(list(tried.values())).k
        near = counts[max(counts.index(leader) - 1, 0) : counts.index(leader) + 2]
        if not (gaps := [k for k in near if abs(k - leader) > 1]):
            break
        attempt((leader + max(gaps, key=lambda k: tried[k].score)) // 2)
    return sorted(tried.values())


def best(candidates: list[Candidate]) -> Candidate:
    return max(candidates, key=lambda candidate: candidate.score)
