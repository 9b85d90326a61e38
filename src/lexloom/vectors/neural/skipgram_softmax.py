"""Skip-gram with a full softmax. Its loss sees the text only through co-occurrence counts."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor

from lexloom.arrays import Float32s
from lexloom.corpus.corpus import Corpus
from lexloom.vectors.learner import Parameters
from lexloom.vectors.neural.descent import Pass, as_array, on_threads
from lexloom.vectors.neural.softmax import Softmax, Targets
from lexloom.vectors.options import Method, Options
from lexloom.vectors.pca import count_contexts, principal_components

# Some centre words' vectors, and all their contexts.
Block = tuple[Tensor, Targets]

_FEWEST_BLOCKS = 32
# The output table takes a step after each block, and a block's vectors only one an epoch.
_OUTPUT_RATE = 0.3
# Root mean squares of the starting tables, and of the noise that keeps any column from being 0.
_INPUT_SCALE, _OUTPUT_SCALE, _NOISE = 0.15, 0.05, 0.005


class SkipgramSoftmax(Softmax[Block]):
    # Momentum of the usual length would last longer than the training.
    betas = (0.5, 0.99)

    def __init__(self, corpus: Corpus, options: Options) -> None:
        super().__init__(corpus, options)
        words = len(corpus.words)
        self.warn_if_slow(words, options["vector_size"])
        count = max(math.ceil(words / self.most_rows), min(words, _FEWEST_BLOCKS))
        # Every count-th word, so that each block has frequent and rare ones.
        self._slices = [slice(first, None, count) for first in range(count)]
        counts, tokens = count_contexts(corpus, options)
        self._counted = {id(corpus): (self._targets(counts), tokens)}
        inputs, outputs = self._start(counts)
        self._inputs = [self.parameter(inputs[rows]) for rows in self._slices]
        self.outputs = self.parameter(outputs, _OUTPUT_RATE)

    def batches(self, corpus: Corpus, seed: int) -> Pass[Block]:
        if id(corpus) not in self._counted:
            counts, tokens = count_contexts(corpus, self.options)
            self._counted[id(corpus)] = self._targets(counts), tokens
        targets, tokens = self._counted[id(corpus)]
        order = np.random.default_rng(seed).permutation(len(targets))
        return Pass(((self._inputs[i], targets[i]) for i in order), len(order), tokens)

    def totals(self, batch: Block, learn: bool) -> Tensor:
        return self.cross_entropy(*batch, learn)

    def parameters(self) -> Parameters:
        inputs = np.empty(self.outputs.shape, np.float32)
        for rows, vectors in zip(self._slices, self._inputs, strict=True):
            inputs[rows] = as_array(vectors)
        return {"input": inputs, "output": as_array(self.outputs)}

    def _targets(self, counts: csr_array) -> list[Targets]:
        def of_block(rows: slice) -> Targets:
            part = counts[rows].tocoo()
            arrays = part.row.astype(np.int32), part.col.astype(np.int32), part.data
            return Targets(*(torch.tensor(array, device=self.device) for array in arrays))

        return list(map(of_block, self._slices))

    def _start(self, counts: csr_array) -> tuple[Float32s, Float32s]:
        """From PCA, which costs about one epoch and ends in far better vectors than noise does."""
        scores = principal_components(counts, "ppmi", self.options)
        scores /= np.sqrt(scores.std(axis=0) + 1e-12)
        scores = np.roll(scores / (scores.std() or 1), 1, axis=1)
        inputs, outputs = (
            (scores * scale + self.noise(_NOISE, *scores.shape)) * np.float32(self.narrowing)
            for scale in (_INPUT_SCALE, _OUTPUT_SCALE)
        )
        # With no bias, one coordinate starts out predicting how frequent each word is.
        inputs[:, 0], outputs[:, 0] = 1, self.log_priors()
        return inputs, outputs


@contextmanager
def learner(
    corpus: Corpus, method: Method, options: Options, _: object
) -> Iterator[SkipgramSoftmax]:
    with on_threads(options["workers"]):
        yield SkipgramSoftmax(corpus, options)
