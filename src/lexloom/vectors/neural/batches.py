"""Cutting batches of windows out of a corpus, on the device."""

import math
from typing import NamedTuple

import torch
from torch import Tensor

from lexloom.corpus.corpus import Corpus
from lexloom.corpus.windows import find_windows, reach
from lexloom.vectors.neural.descent import Pass
from lexloom.vectors.options import Options


class Runs(NamedTuple):
    """Runs of neighbouring centre words."""

    words: Tensor
    """A row for each run: a margin, the centres, and another margin."""
    centres: slice
    is_context: Tensor
    """For each run, each of its centres and each of its words."""


def cut_runs(
    corpus: Corpus, options: Options, seed: int, length: int, margin: int | None = None
) -> Pass[Runs]:
    """Batches of runs of `length` centres. By default the margins are just wide enough."""
    found = find_windows(
        corpus, options["window"], options["shrink_windows"], options["sample"], seed
    )
    margin, size = margin or reach(found), found.shape[1]
    words, firsts, lasts = torch.as_tensor(found, device=options["device"])
    order = torch.randperm(math.ceil(size / length), generator=torch.Generator().manual_seed(seed))
    offsets = torch.arange(-margin, length + margin, device=words.device)
    middle = slice(margin, margin + length)

    def runs(starts: Tensor) -> Runs:
        places = starts[:, None] + offsets
        within, others = places.clamp(0, size - 1), places[:, None, :]
        centres, own = within[:, middle, None], places[:, middle, None]
        inside = (firsts[centres] <= others) & (others <= lasts[centres])
        return Runs(words[within].long(), middle, inside & (others != own) & (own < size))

    batches = torch.split(
        order.to(words.device) * length, math.ceil(options["batch_size"] / length)
    )
    return Pass(map(runs, batches if size else []), len(batches) if size else 0, size)


def scale_by_frequency(table: Tensor, words: Tensor) -> None:
    """Divide each row's gradient by its word's count among `words`."""
    assert table.grad is not None
    counts = table.new_zeros(len(table))
    counts.index_add_(0, words.flatten(), table.new_ones(words.numel()))
    table.grad /= counts.clamp(min=1)[:, None]
