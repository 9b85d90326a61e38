"""A vector for each document, from word vectors that are trained on some of the documents."""

import numpy as np
from scipy.sparse import csr_array

from lexloom.arrays import Float32s, Int64s, unit_rows
from lexloom.corpus.account import Account
from lexloom.corpus.corpus import Corpus
from lexloom.kernels.interning import SENTENCE_END
from lexloom.text.types import Word
from lexloom.topics.matrices import weighted
from lexloom.vectors.methods import with_defaults
from lexloom.vectors.pipeline import learn
from lexloom.vectors.progress import reporting

_SIZE, _WINDOW = 96, 5
# Epochs fall as the collection grows, so that about this many words are trained on in all.
_WORDS, _FEWEST_EPOCHS, _MOST_EPOCHS = 12_000_000, 2, 15


def document_vectors(counts: csr_array, effort: float, random: np.random.Generator) -> Float32s:
    """Of unit length, about the origin. Every row of the counts must hold a term."""
    used = np.flatnonzero(frequencies := np.bincount(counts.indices))
    used = used[np.argsort(-frequencies[used], kind="stable")]
    counts = counts[:, used]
    options = {
        "vector_size": _SIZE,
        "window": _WINDOW,
        "shrink_windows": False,
        "epochs": max(round(effort * min(_WORDS / counts.nnz, _MOST_EPOCHS)), _FEWEST_EPOCHS),
        "table": "mean",
        "center": False,
        "seed": int(random.integers(2**62)),
        "workers": 1,  # threads would change the topics, so they train several samples instead
    }
    corpus = _as_bags(counts, frequencies[used], random)
    # Where few words share a document, thinning them out could leave no pair.
    options |= {"sample": 0} if counts.nnz - counts.shape[0] < 1000 else {}
    with reporting(False) as silent:
        words = learn(corpus, "skipgram", with_defaults("skipgram", options), silent).vectors
    vectors = unit_rows(weighted(counts, None) @ words)
    return unit_rows(vectors - vectors.mean(axis=0))


def _as_bags(counts: csr_array, frequencies: Int64s, random: np.random.Generator) -> Corpus:
    """Each document as a sentence of its distinct terms in random order.

    A narrow window then samples the whole document, and the vectors learn subjects, not syntax.
    """
    sizes = np.diff(counts.indptr)
    order = np.argsort(np.repeat(np.arange(len(sizes)), sizes) + random.random(counts.nnz))
    tokens = np.insert(counts.indices[order], counts.indptr[1:], SENTENCE_END).astype(np.int32)
    words: list[Word] = list(range(len(frequencies)))
    account = Account(counts.nnz, len(words), 0, 0, 0, 0, len(sizes))
    return Corpus(words, frequencies, frequencies, tokens, int(sizes.max()), account, True)
