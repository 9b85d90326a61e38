"""Training with character n-grams, on kernels that know nothing of them.

The kernels train whole words for a round. Each word's change then goes to all its parts, as in
fastText, and the words are put together anew. So a word's n-grams are visited once a round, not
once for each of its occurrences.
"""

from array import array
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from lexloom.arrays import Float32s, Float64s, aligned_zeros
from lexloom.errors import InputError
from lexloom.kernels.subwords import compose, spread
from lexloom.text.types import Word
from lexloom.vectors.learner import Parameters
from lexloom.vectors.rounds.replicas import Curvature
from lexloom.vectors.subwords import ngram_hashes

_TASKS = 16


class NgramTable:
    def __init__(self, words: list[Word], inputs: Float32s, min_n: int, max_n: int) -> None:
        """`inputs` is the table that the kernels train. It holds each word's start."""
        if not isinstance(words[0], str):
            raise InputError("Integers have no n-grams; leave out the options 'min_n' and 'max_n'.")
        found, sizes = array("I"), array("q")
        for word in words:
            sizes.append(len(hashes := ngram_hashes(str(word), min_n, max_n)))
            found.extend(hashes)
        owners = np.repeat(np.arange(len(words), dtype=np.int32), sizes)
        self._hashes, inverse, uses = np.unique(found, return_inverse=True, return_counts=True)
        # An n-gram of one word alone would take the very steps of the word's own row.
        is_shared = uses > 1
        self._rows = np.empty(len(uses), np.int32)
        self._rows[inverse] = owners
        self._rows[is_shared] = len(words) + np.arange(np.count_nonzero(is_shared))
        shared = is_shared[inverse]
        own = 1 + np.bincount(owners[~shared], minlength=len(words)).astype(np.int32)
        starts = np.concatenate([[0], np.bincount(owners[shared], minlength=len(words)).cumsum()])
        self._parts = own, starts, self._rows[inverse[shared]]
        self.table = aligned_zeros(len(words) + int(np.count_nonzero(is_shared)), inputs.shape[1])
        self.table[: len(words)] = inputs
        self._inputs, self._before = inputs, aligned_zeros(*inputs.shape)

    def spread(self, uses: Float64s, curvature: Curvature) -> None:
        """Pass the words' changes on to their parts. `uses` is how often each was trained."""
        # The frequent words come last, since they would soonest undo what the others do to them.
        order = np.arange(len(uses), dtype=np.int32)[::-1].copy()
        counts = np.ceil(uses).astype(np.int32)
        spread(self.table, *self._parts, self._inputs, self._before, order, counts, *curvature)

    def compositions(self) -> Iterator[Callable[[], None]]:
        """Tasks that together put all words together anew. They may run at once."""
        edges = np.linspace(0, len(self._inputs), _TASKS + 1).astype(int).tolist()
        for first, last in pairwise(edges):
            yield partial(
                compose, self.table, *self._parts, self._inputs, self._before, first, last
            )

    def parameters(self, size: int) -> Parameters:
        found = {"ngrams": self.table[:, :size], "hashes": self._hashes, "rows": self._rows}
        return found if len(self._hashes) else {}
