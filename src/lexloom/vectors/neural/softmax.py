"""The cross-entropy of a softmax over the whole vocabulary, and its gradient."""

import math
import time
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from lexloom.arrays import Float64s
from lexloom.corpus.corpus import Corpus
from lexloom.corpus.windows import keep_probabilities
from lexloom.errors import warn
from lexloom.vectors.neural.descent import Batch, Descent, as_array
from lexloom.vectors.options import Options
from lexloom.vectors.records import Measures
from lexloom.vectors.word_weights import word_weights

_LOGITS_AT_ONCE, _FEWEST_ROWS, _MOST_ROWS = 3_000_000, 64, 1024
_LONG_WAIT_SECONDS = 3600


class Targets(NamedTuple):
    """How often each row of a batch is to predict which word. No pair is listed twice."""

    rows: Tensor
    words: Tensor
    counts: Tensor


class Softmax(Descent[Batch]):
    """A method that predicts words through `outputs`, which subclasses set."""

    outputs: Tensor

    def __init__(self, corpus: Corpus, options: Options) -> None:
        super().__init__(corpus, options)
        size = len(corpus.words)
        self.untrained_loss = math.log(size) + 1  # so that one of a single word is not 0
        logits = _LOGITS_AT_ONCE * (1 if self.device.type == "cpu" else 32)  # no cache to stay in
        self.most_rows = min(max(logits // size, _FEWEST_ROWS), _MOST_ROWS)
        weights = word_weights(corpus, options["word_weights"])
        self.word_weights = torch.tensor(weights, device=self.device)
        self.kept_counts = corpus.counts * keep_probabilities(corpus.counts, options["sample"])
        self._buffer = torch.empty((self.most_rows, size), dtype=torch.float32, device=self.device)

    def cross_entropy(self, hidden: Tensor, targets: Targets, learn: bool) -> Tensor:
        """The totals for up to `most_rows` rows. `learn` adds the gradient of the summed loss.

        By hand, since autograd would hold four matrices of logits where one, reused, will do.
        """
        rows, words, counts = targets
        with torch.no_grad():
            weights = counts * self.word_weights[words]
            shares = torch.mm(hidden, self.outputs.T, out=self._buffer[: len(hidden)])
            torch.softmax(shares, dim=1, out=shares)
            predicted = shares[rows, words]
            losses, hits = -predicted.clamp(min=1e-37).log(), predicted == shares.amax(1)[rows]
            terms = torch.stack([torch.ones_like(losses), losses, hits])
            totals = (torch.stack([weights, counts]).double() @ terms.double().T).flatten()
            if not learn:
                return totals
            row_weights = weights.new_zeros(len(hidden)).index_add_(0, rows, weights)
            shares[rows, words] = predicted - weights / row_weights[rows]
            if self.outputs.grad is None:
                self.outputs.grad = torch.zeros_like(self.outputs)
            self.outputs.grad.addmm_(shares.T, hidden * row_weights[:, None])
            slopes = shares @ self.outputs * row_weights[:, None]
        torch.autograd.backward(hidden, slopes)
        return totals

    def measures(self, totals: list[float], tokens: int) -> Measures:
        if not totals or not totals[0]:
            return Measures(loss=self.untrained_loss, tokens=0, examples=0)
        weight, loss, hits, count, plain_loss, plain_hits = totals
        found = Measures(
            loss=loss / weight, accuracy=hits / weight, tokens=tokens, examples=round(count)
        )
        if self.options["word_weights"]:
            found["plain_loss"], found["plain_accuracy"] = plain_loss / count, plain_hits / count
        return found

    def log_priors(self) -> Float64s:
        """Logits that predict each word by its weight in the text, whatever the context."""
        logs = np.log(self.kept_counts * as_array(self.word_weights))
        return np.asarray(logs - logs.mean())

    def warn_if_slow(self, rows_an_epoch: float, width: int) -> None:
        """Time the product that takes most of the work, of which a step has three."""
        hidden, outputs = (self._buffer.new_ones((rows, width)) for rows in self._buffer.shape)
        seconds = math.inf
        for _ in range(3):
            started = time.perf_counter()
            torch.mm(hidden, outputs.T, out=self._buffer)[0, 0].item()
            seconds = min(seconds, time.perf_counter() - started)
        seconds *= 3.5 * self.options["epochs"] * rows_an_epoch / self.most_rows
        if seconds > _LONG_WAIT_SECONDS:
            warn(
                f"A full softmax over {len(outputs):,} words will take about "
                f"{seconds / 3600:,.1f} hours here; keep fewer words with the option "
                "'max_final_vocab', or use the method 'skipgram' or 'cbow'."
            )
