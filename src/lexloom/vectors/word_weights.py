"""How much an example counts, by the word that it predicts."""

import numpy as np

from lexloom.arrays import Float32s
from lexloom.corpus.corpus import Corpus
from lexloom.vectors.options import WordWeights


def word_weights(corpus: Corpus, kind: WordWeights | None) -> Float32s:
    """A weight for each word. Their mean is 1."""
    weights = np.ones(len(corpus.words))
    if kind == "idf":
        weights += np.log(corpus.account.documents / (corpus.document_counts + 1))
    elif kind == "surprisal" and len(weights) > 1:
        weights = -np.log(corpus.counts / corpus.counts.sum())
    return np.asarray(weights / weights.mean(), np.float32)
