"""The PyTorch methods as a tutorial writes them: a list of examples, Adam, batches of 512."""

import time
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

BATCH, SIZE, HIDDEN, NEGATIVE = 512, 100, 100, 5


def embedding(words: int) -> nn.Embedding:
    """With a padding row, and as small a start as lexloom's, which helps at Adam's usual rate."""
    table = nn.Embedding(words + 1, SIZE, padding_idx=words)
    table.weight.data *= 0.1
    return table


class SkipgramSoftmax(nn.Module):
    def __init__(self, weights: Tensor) -> None:
        super().__init__()
        self.inputs, self.weights = embedding(len(weights)), weights
        self.outputs = nn.Linear(SIZE, len(weights), bias=False)

    def forward(self, centres: Tensor, contexts: Tensor) -> Tensor:
        return functional.cross_entropy(self.outputs(self.inputs(centres)), contexts, self.weights)


class CbowSoftmax(nn.Module):
    def __init__(self, words: int) -> None:
        super().__init__()
        self.inputs, self.outputs = embedding(words), nn.Linear(SIZE, words)

    def forward(self, centres: Tensor, contexts: Tensor) -> Tensor:
        sizes = (contexts != self.inputs.padding_idx).sum(1, keepdim=True)
        return functional.cross_entropy(self.outputs(self.inputs(contexts).sum(1) / sizes), centres)


class CbowHidden(nn.Module):
    def __init__(self, words: int, window: int) -> None:
        super().__init__()
        hidden = nn.Flatten(), nn.Linear(2 * window * SIZE, HIDDEN), nn.ReLU()
        self.layers = nn.Sequential(embedding(words), *hidden, nn.Linear(HIDDEN, words))

    def forward(self, centres: Tensor, contexts: Tensor) -> Tensor:
        return functional.cross_entropy(self.layers(contexts), centres)


class Bilinear(nn.Module):
    def __init__(self, counts: np.ndarray) -> None:
        super().__init__()
        self.inputs, self.metric = embedding(len(counts)), nn.Linear(SIZE, SIZE)
        self.noise = torch.tensor(counts**0.75)

    def forward(self, centres: Tensor, contexts: Tensor) -> Tensor:
        noise = torch.multinomial(self.noise, len(centres) * NEGATIVE, True).view(-1, NEGATIVE)
        others = self.metric(self.inputs(torch.column_stack([contexts, noise])))
        scores = (others * self.inputs(centres)[:, None]).sum(2)
        right, wrong = functional.logsigmoid(scores[:, 0]), functional.logsigmoid(-scores[:, 1:])
        return -(right + wrong.sum(1)).mean()


def window_examples(windows: np.ndarray, reach: int, padding: int) -> tuple[Tensor, Tensor]:
    """Each centre word, and its context with padding."""
    words, firsts, lasts = windows.astype(np.int64)
    places = np.arange(len(words))[:, None] + [*range(-reach, 0), *range(1, reach + 1)]
    inside = (firsts[:, None] <= places) & (places <= lasts[:, None])
    contexts = np.where(inside, words[places.clip(0, len(words) - 1)], padding)
    return torch.tensor(words), torch.tensor(contexts)


def pair_examples(windows: np.ndarray, reach: int, padding: int) -> tuple[Tensor, Tensor]:
    centres, contexts = window_examples(windows, reach, padding)
    inside = contexts != padding
    return centres.repeat_interleave(inside.sum(1)), contexts[inside]


def epoch_runner(model: nn.Module) -> Callable[[Tensor, Tensor], float]:
    """A function that trains on some examples in a random order, and returns the seconds."""
    optimizer = torch.optim.Adam(model.parameters())

    def run(centres: Tensor, contexts: Tensor) -> float:
        started = time.perf_counter()
        for batch in torch.randperm(len(centres)).split(BATCH):
            optimizer.zero_grad()
            model(centres[batch], contexts[batch]).backward()
            optimizer.step()
        return time.perf_counter() - started

    return run


@torch.no_grad()
def mean_loss(model: nn.Module, centres: Tensor, contexts: Tensor) -> float:
    batches = zip(centres.split(BATCH), contexts.split(BATCH), strict=True)
    return sum(model(*batch).item() * len(batch[0]) for batch in batches) / len(centres)
