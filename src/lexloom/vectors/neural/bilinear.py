"""Skip-gram with one table and a learnt metric: a pair scores u·(Mv + b)."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lexloom.corpus.corpus import Corpus
from lexloom.vectors.learner import Parameters
from lexloom.vectors.neural.batches import Runs, cut_runs, scale_by_frequency
from lexloom.vectors.neural.descent import Descent, Pass, as_array, on_threads
from lexloom.vectors.noise_loss import measure_against_noise, noise_probabilities
from lexloom.vectors.options import Method, Options
from lexloom.vectors.records import Measures

# A run's pairs share these noise words, which are weighted to count as `negative` for each pair.
_RUN, _NOISE_WORDS = 16, 48
_START_DEVIATION, _METRIC_RATE = 0.03, 0.1


class Bilinear(Descent[Runs]):
    decay = 0.1  # or it overfits from the second epoch on

    def __init__(self, corpus: Corpus, options: Options) -> None:
        super().__init__(corpus, options)
        size = options["vector_size"]
        self.untrained_loss = (1 + options["negative"]) * math.log(2)
        self.inputs = self.parameter(self.noise(_START_DEVIATION, len(corpus.words), size))
        self.metric = self.parameter(np.eye(size, dtype=np.float32), _METRIC_RATE)
        self.bias = self.parameter(np.zeros(size, np.float32))
        bounds = noise_probabilities(corpus.counts, options["ns_exponent"]).cumsum()[:-1]
        self._noise_bounds = torch.tensor(bounds, device=self.device)

    def batches(self, corpus: Corpus, seed: int) -> Pass[Runs]:
        return cut_runs(corpus, self.options, seed, _RUN)

    def draw_noise(self, runs: int) -> Tensor:
        chances = self._noise_bounds.new_empty((runs, _NOISE_WORDS))
        return torch.searchsorted(self._noise_bounds, chances.uniform_(generator=self.generator))

    def totals(self, batch: Runs, learn: bool) -> Tensor:
        words = torch.cat([batch.words, self.draw_noise(len(batch.words))], dim=1)
        vectors = functional.embedding(words, self.inputs)
        centres = vectors[:, batch.centres]
        scores = (centres @ self.metric) @ vectors.mT + (centres @ self.bias)[..., None]
        near, noise = torch.split(scores, [batch.words.shape[1], _NOISE_WORDS], dim=2)
        pairs = batch.is_context.sum(2)
        loss = (functional.softplus(-near) * batch.is_context).sum()
        loss += self.options["negative"] * (functional.softplus(noise).mean(2) * pairs).sum()
        if learn:
            torch.autograd.backward(loss)
            if self.options["scale_grad_by_freq"]:
                scale_by_frequency(self.inputs, words)
        return torch.stack([pairs.sum(), loss.detach()])

    def measures(self, totals: list[float], tokens: int) -> Measures:
        pairs, loss = totals or (0, 0)
        mean_loss = loss / pairs if pairs else self.untrained_loss
        return Measures(loss=mean_loss, tokens=tokens, examples=round(pairs))

    def measure(self, corpus: Corpus) -> Measures:
        outputs = as_array(functional.linear(self.inputs, self.metric, self.bias))
        return measure_against_noise(corpus, as_array(self.inputs), outputs, self.options, False)

    def parameters(self) -> Parameters:
        tensors = {"input": self.inputs, "metric": self.metric, "metric_bias": self.bias}
        return {name: as_array(tensor) for name, tensor in tensors.items()}


@contextmanager
def learner(corpus: Corpus, method: Method, options: Options, _: object) -> Iterator[Bilinear]:
    with on_threads(options["workers"]):
        yield Bilinear(corpus, options)
