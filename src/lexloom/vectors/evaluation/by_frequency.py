"""A test's score on its frequent and on its rare words."""

import numpy as np

from lexloom.arrays import Bools
from lexloom.vectors.evaluation.analogies import answered_right
from lexloom.vectors.evaluation.files import Analogies, Pairs
from lexloom.vectors.evaluation.lookup import MOST_CANDIDATES, UNKNOWN, look_up
from lexloom.vectors.evaluation.pairs import cosines, spearman
from lexloom.vectors.records import Model


def scores_by_frequency(model: Model, test: Analogies | Pairs) -> dict[str, float]:
    """3CosAdd accuracy or Spearman's correlation. Known items are halved by their rarest word."""
    lookup = look_up(test.words, model.index_to_key, MOST_CANDIDATES, True)
    if isinstance(test, Pairs):
        results = cosines(model.vectors, lookup)
    else:
        results = answered_right(model.vectors[:MOST_CANDIDATES], lookup, False).astype(np.float64)

    def score(chosen: Bools) -> float:
        if isinstance(test, Pairs):
            return spearman(results[chosen], np.array(test.ratings)[chosen]).statistic
        return float(results[chosen].mean()) if chosen.any() else np.nan

    items = lookup.indices.reshape(len(results), -1)
    known, rarest = items.min(axis=1) != UNKNOWN, items.max(axis=1)
    rare = rarest > (np.median(rarest[known]) if known.any() else 0)
    return {
        "all": score(known),
        "frequent": score(known & ~rare),
        "rare": score(known & rare),
        "coverage": float(known.mean()),
    }
