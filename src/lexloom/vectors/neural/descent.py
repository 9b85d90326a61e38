"""What the PyTorch methods share: the device, the input table, and Adam over batches."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor

from lexloom.arrays import Float32s
from lexloom.cores import usable_cores
from lexloom.corpus.corpus import Corpus
from lexloom.vectors.learner import Parameters, check_loss
from lexloom.vectors.options import Options
from lexloom.vectors.records import Measures

Batch = TypeVar("Batch")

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
        self.generator = torch.Generator(self.device).manual_seed(options["seed"] % 2**62)
        # Of the epoch so far.
        self._done, self._totals = 0, torch.zeros(1, dtype=torch.float64, device=self.device)
        # Reading the loss makes the host wait for the device.
        self._steps_between_checks = 8 if self.device.type == "cpu" else 512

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
        seed = int(np.random.default_rng([self.options["seed"], epoch]).integers(2**62))
        batches, steps, tokens = self.batches(self.corpus, seed)
        optimizer, alpha = self._optimizer, self.options["alpha"]
        for step, batch in islice(enumerate(batches), self._done, None):
            rate = alpha * (1 - (epoch + step / steps) / self.options["epochs"])
            for group in optimizer.param_groups:
                group["lr"] = rate * group["multiple"]
            self._totals = self._totals + self.totals(batch, learn=True).double()
            optimizer.step()
            optimizer.zero_grad()
            self._done += 1
            if (steps - step) % self._steps_between_checks == 1:
                weight, loss, *_ = self._totals.tolist()
                check_loss(loss, self.untrained_loss * weight, epoch, alpha)
            on_progress(1 / steps)
        totals, self._totals, self._done = self._totals.tolist(), self._totals.new_zeros(1), 0
        return self.measures(totals if steps else [], tokens)

    def state(self) -> Parameters:
        tensors = {"totals": self._totals, "generator": self.generator.get_state()}
        for number, (tensor, _) in enumerate(self._rates):
            moments = self._optimizer.state.get(tensor, {})
            tensors |= {f"{number}.{name}": x for name, x in {"values": tensor, **moments}.items()}
        return {"done": np.array([self._done]), **{n: as_array(x) for n, x in tensors.items()}}

    @torch.no_grad()
    def restore(self, state: Parameters) -> None:
        tensors = {name: torch.tensor(array, device=self.device) for name, array in state.items()}
        self._done, self._totals = int(state["done"][0]), tensors["totals"]
        self.generator.set_state(tensors["generator"].cpu())
        for number, (tensor, _) in enumerate(self._rates):
            own = {n.partition(".")[2]: x for n, x in tensors.items() if n.startswith(f"{number}.")}
            tensor.copy_(own.pop("values"))
            self._optimizer.state[tensor] = own | {"step": own["step"].reshape(())} if own else {}

    @cached_property
    def _optimizer(self) -> torch.optim.AdamW:
        groups = [{"params": [tensor], "multiple": rate} for tensor, rate in self._rates]
        return torch.optim.AdamW(groups, betas=self.betas, weight_decay=self.decay, fused=True)

    @torch.no_grad()
    def measure(self, corpus: Corpus) -> Measures:
        batches, steps, tokens = self.batches(corpus, self.options["seed"] % 2**62)
        totals = [self.totals(batch, learn=False).double() for batch in batches]
        return self.measures(torch.stack(totals).sum(0).tolist() if steps else [], tokens)


def as_array(tensor: Tensor) -> Float32s:
    return tensor.detach().cpu().numpy()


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
