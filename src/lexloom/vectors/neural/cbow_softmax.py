"""Predicting a word from its context with a full softmax: from their mean, or through a layer."""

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
from lexloom.vectors.neural.descent import Pass, as_array, on_threads
from lexloom.vectors.neural.softmax import Softmax, Targets
from lexloom.vectors.options import Method, Options

_START_DEVIATION, _HIDDEN_RATE = 0.1, 0.35


class CbowSoftmax(Softmax[Runs]):
    # A word's row is seldom in a batch, and the mean shrinks its effect, so it takes long steps.
    input_rate, output_rate = 4.0, 1.0
    margin: int | None = None

    def __init__(self, corpus: Corpus, options: Options) -> None:
        super().__init__(corpus, options)
        self.padding = len(corpus.words)
        inputs = self.noise(_START_DEVIATION, self.padding + 1, options["vector_size"])
        inputs[self.padding] = 0
        self.inputs = self.parameter(inputs, self.input_rate)
        width = options.get("hidden_size", options["vector_size"])
        self.warn_if_slow(self.kept_counts.sum(), width)
        # The last column is the bias.
        weights = self.noise(_START_DEVIATION, self.padding, width)
        self.outputs = self.parameter(
            np.column_stack([weights, self.log_priors()]), self.output_rate
        )

    def hidden(self, contexts: Tensor) -> Tensor:
        """What the softmax sees of contexts, which have a padding word in the middle."""
        return functional.embedding_bag(contexts, self.inputs, padding_idx=self.padding)

    def batches(self, corpus: Corpus, seed: int) -> Pass[Runs]:
        return cut_runs(corpus, self.options, seed, 1, self.margin)

    def totals(self, batch: Runs, learn: bool) -> Tensor:
        contexts = batch.words.where(batch.is_context[:, 0], self.padding)
        hidden = functional.pad(self.hidden(contexts), (0, 1), value=1.0)
        # Cut loose, so that the parts' gradients go back to the input table in one pass.
        loose, totals = hidden.detach().requires_grad_(), []
        for start in range(0, len(loose), self.most_rows):
            part = slice(start, start + self.most_rows)
            words = batch.words[part, batch.centres.start]
            rows = torch.arange(len(words), device=self.device)
            targets = Targets(rows, words, loose.new_ones(len(words)))
            totals.append(self.cross_entropy(loose[part], targets, learn))
        if learn:
            torch.autograd.backward(hidden, loose.grad)
            if self.options["scale_grad_by_freq"]:
                scale_by_frequency(self.inputs, contexts)
        return torch.stack(totals).sum(0)

    def parameters(self) -> Parameters:
        inputs, outputs = as_array(self.inputs), as_array(self.outputs)
        return {"input": inputs[:-1], "output": outputs[:, :-1], "output_bias": outputs[:, -1]}


class CbowHidden(CbowSoftmax):
    # ReLU units are never negative, so a step in an output row adds up over all of them.
    input_rate, output_rate = 3.0, 0.2

    def __init__(self, corpus: Corpus, options: Options) -> None:
        super().__init__(corpus, options)
        self.margin, size = options["window"], options["hidden_size"]
        joined = 2 * self.margin * options["vector_size"]
        self._weight = self.parameter(self.noise(math.sqrt(2 / joined), size, joined), _HIDDEN_RATE)
        self._bias = self.parameter(np.zeros(size, np.float32), _HIDDEN_RATE)

    def hidden(self, contexts: Tensor) -> Tensor:
        middle = contexts.shape[1] // 2
        sides = torch.cat([contexts[:, :middle], contexts[:, middle + 1 :]], dim=1)
        joined = functional.embedding(sides, self.inputs, self.padding).flatten(1)
        return functional.linear(joined, self._weight, self._bias).relu()

    def parameters(self) -> Parameters:
        found = super().parameters()
        found["output_weight"] = found.pop("output")
        return found | {
            "hidden_weight": as_array(self._weight),
            "hidden_bias": as_array(self._bias),
        }


@contextmanager
def learner(corpus: Corpus, method: Method, options: Options, _: object) -> Iterator[CbowSoftmax]:
    with on_threads(options["workers"]):
        yield (CbowHidden if method == "cbow-hidden" else CbowSoftmax)(corpus, options)
