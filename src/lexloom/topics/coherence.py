"""Whether a topic's words keep company in the documents."""

import numpy as np
from scipy.sparse import csc_array


def coherence(documents: csc_array, terms: list[int]) -> float:
    """The mean NPMI over the pairs of terms: -1 for two that never meet, 1 if never apart."""
    if len(terms) < 2:
        return 0.0
    present = (documents[:, terms] > 0).astype(np.float64)
    together = (present.T @ present).toarray() / documents.shape[0]
    pairs = np.triu_indices(len(terms), 1)
    joint, by_chance = together[pairs], np.outer(*[together.diagonal()] * 2)[pairs]
    with np.errstate(divide="ignore", invalid="ignore"):
        scores = np.log(joint / by_chance) / -np.log(joint)
    return float(np.select([joint == 0, joint == 1], [-1, 1], scores).mean())
