"""What the PyTorch methods share: the device, the input table, and Adam over batches."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor

from lexloom.arrays import Float32s
from lexloom.cores import usable_cores
from lexloom.corpus.corpus import Corpus
from lexloom.errors import InputError
from lexloom.vectors.learner import check_loss
from lexloom.vectors.options import Options
from lexloom.vectors.records import Measures

Batch = TypeVar("Batch")

# Reading the loss makes the host wait for the device.
_STEPS_BETWEEN_CHECKS = 8
_TUNED_SIZE = 100


class Pass(NamedTuple, Generic[Batch]):
    """Once over a text."""

    batches: Iterator[Batch]
    steps: int
    tokens: int


class Descent(ABC, Generic[Batch]):
    """A `Learner` whose rate falls in a straight line to 0."""

    untrained_loss: float
    betas, decay = (0.9, 0.999), 0.0

    def __init__(self, corpus: Corpus, options: Options) -> None:
        self.corpus, self.options = corpus, options
        self.device = torch.device(options["device"])
        # Adam moves every coordinate alike, so a longer vector would move its scores further.
        self.narrowing = min(math.sqrt(_TUNED_SIZE / options["vector_size"]), 1)
        self._random = np.random.default_rng(options["seed"])
        self._rates: list[tuple[Tensor, float]] = []
        self._optimizer: torch.optim.AdamW | None = None

    @abstractmethod
    def batches(self, corpus: Corpus, seed: int) -> Pass[Batch]:
        """In a random order."""

    @abstractmethod
    def totals(self, batch: Batch, learn: bool) -> Tensor:
        """The batch's weight and loss, then whatever `measures` needs. `learn` sets gradients."""

    @abstractmethod
    def measures(self, totals: list[float], tokens: int) -> Measures: ...

    def parameter(self, start: Float32s, rate: float = 1.0) -> Tensor:
        """A tensor to train, at this multiple of the learning rate."""
        tensor = torch.tensor(start, dtype=torch.float32, device=self.device, requires_grad=True)
        self._rates.append((tensor, rate * self.narrowing))
        return tensor

    def noise(self, deviation: float, *shape: int) -> Float32s:
        return self._random.standard_normal(shape, np.float32) * np.float32(deviation)

    def train_epoch(self, epoch: int, on_progress: Callable[[float], None]) -> Measures:
        if self._optimizer is None:
            groups = [{"params": [tensor], "multiple": rate} for tensor, rate in self._rates]
            self._optimizer = torch.optim.AdamW(
                groups, betas=self.betas, weight_decay=self.decay, fused=True
            )
        batches, steps, tokens = self.batches(self.corpus, int(self._random.integers(2**62)))
        totals, alpha = (
            torch.zeros((), dtype=torch.float64, device=self.device),
            self.options["alpha"],
        )
        for step, batch in enumerate(batches):
            rate = alpha * (1 - (epoch + step / steps) / self.options["epochs"])
            for group in self._optimizer.param_groups:
                group["lr"] = rate * group["multiple"]
            totals = totals + self.totals(batch, learn=True).double()
            self._optimizer.step()
            self._optimizer.zero_grad()
            on_progress(1 / steps)
            if (steps - step) % _STEPS_BETWEEN_CHECKS == 1:
                weight, loss, *_ = totals.tolist()
                check_loss(loss, self.untrained_loss * weight, epoch, alpha)
        return self.measures(totals.tolist() if steps else [], tokens)

    @torch.no_grad()
    def measure(self, corpus: Corpus) -> Measures:
        batches, steps, tokens = self.batches(corpus, self.options["seed"] % 2**62)
        totals = [self.totals(batch, learn=False).double() for batch in batches]
        return self.measures(torch.stack(totals).sum(0).tolist() if steps else [], tokens)


def as_array(tensor: Tensor) -> Float32s:
    return tensor.detach().cpu().numpy()


def check_device(name: str) -> None:
    if name != "cpu" and int(name.partition(":")[2] or 0) >= torch.cuda.device_count():
        raise InputError(f"PyTorch finds no GPU {name!r} here; leave out the option 'device'.")


@contextmanager
def on_threads(workers: int) -> Iterator[None]:
    """Set PyTorch up for training, whatever the caller's own settings, and then restore them."""
    before = torch.get_num_threads()
    torch.set_num_threads(min(workers, usable_cores()))  # spare ones would spin
    try:
        with torch.inference_mode(False), torch.enable_grad():
            yield
    finally:
        torch.set_num_threads(before)
