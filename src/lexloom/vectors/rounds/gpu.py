"""Rounds on a GPU. The text stays there, and is thinned and paired with noise words there.

A round is a series of waves, each of which trains many tiles of text at once from the same rows.
"""

import math

import numpy as np
import torch
from torch import Tensor

from lexloom.corpus.tape import in_pieces
from lexloom.corpus.windows import keep_probabilities
from lexloom.errors import InputError
from lexloom.kernels.tiles import NOISE_WORDS, WIDEST_WINDOW, Wave, tile_length, train_wave
from lexloom.vectors.noise_loss import noise_probabilities
from lexloom.vectors.rounds.crew import Job
from lexloom.vectors.rounds.sampler import PROBES, Work, block_margin
from lexloom.vectors.rounds.schedule import Round

# Enough tiles to fill a large GPU, but few enough that a small corpus still gets so many waves.
MOST_TILES, FEWEST_WAVES = 256, 2000


class Gpu:
    def __init__(self, job: Job) -> None:
        corpus, method, options, _, _ = self._job = job
        self._device, self._is_cbow = torch.device(options["device"]), method == "cbow"
        self._window = min(options["window"], corpus.longest_sentence)
        if self._window > WIDEST_WINDOW:
            raise InputError(f"On a GPU, {method} takes a 'window' of up to {WIDEST_WINDOW} words.")
        self._tokens = torch.empty(len(corpus.tokens), dtype=torch.int32, device=self._device)
        done = 0
        for piece in in_pieces(corpus.tokens):
            self._tokens[done : (done := done + len(piece))] = torch.from_numpy(piece)
        keep = keep_probabilities(corpus.counts, options["sample"])
        noise = noise_probabilities(corpus.counts, options["ns_exponent"])
        kept = corpus.counts * keep
        self._keep, self._noise_bounds = (
            self._tensor(np.append(keep, 0)),
            self._tensor(noise.cumsum()[:-1]),
        )
        self._shares = self._tensor(np.array([kept / kept.sum(), noise], np.float32))
        self._centres = tile_length(self._window) - 2 * self._window
        tiles = kept.sum() * options["epochs"] / self._centres
        self._tiles = min(math.ceil(tiles / FEWEST_WAVES), MOST_TILES)

    def train(self, round_: Round, following: Round | None) -> list[Work]:
        random = torch.Generator(self._device).manual_seed(round_.noise_seeds[0])
        text, negative = self._sample(round_, random), self._job.options["negative"]
        count = math.ceil(text.shape[1] / self._centres)
        starts = torch.randperm(count, generator=random, device=self._device) * self._centres
        chances = self._noise_bounds.new_empty((count, NOISE_WORDS)).uniform_(generator=random)
        noise, sums = (
            torch.searchsorted(self._noise_bounds, chances),
            self._shares.new_zeros((count, 3)),
        )
        crowd = self._crowd(text)
        for first in range(0, count, self._tiles):
            some = slice(first, first + self._tiles)
            wave = Wave(
                text, starts[some], noise[some], crowd, self._window, negative, self._is_cbow
            )
            train_wave(self._tables[0], self._tables[1], wave, round_.rate, sums[some])
        loss, tokens, pairs = sums.sum(0, dtype=torch.float64).tolist()
        probes = zip(self._tables, (text[0, :PROBES].long(), noise.flatten()[:PROBES]), strict=True)
        inputs, outputs = (table[rows].cpu().numpy() for table, rows in probes)
        examples = tokens if self._is_cbow else pairs
        return [Work(loss, round(examples), round(tokens), round(pairs), inputs, outputs)]

    def pull(self) -> None:
        for table, tensor in zip(self._job.tables, self._tables, strict=True):
            torch.from_numpy(table).copy_(tensor)

    def push(self) -> None:
        self._tables = list(map(self._tensor, self._job.tables))

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.tensor(array, device=self._device)

    def _sample(self, round_: Round, random: torch.Generator) -> Tensor:
        """For each token that is kept: its word, its sentence's number, and its window's reach."""
        options, size, length = self._job.options, self._job.schedule.block_size, len(self._tokens)
        margin = block_margin(self._window, self._job.corpus.longest_sentence)
        offsets = torch.arange(-margin, size + margin + 1, device=self._device)
        places = self._tensor(round_.block_starts[0])[:, None] + offsets
        inside = (places >= 0) & (places < length) & (offsets < size + margin)
        words = self._tokens[places.clamp(0, length - 1)].where(inside, -1).flatten()
        chances = torch.rand((2, len(words)), generator=random, device=self._device)
        # As a share of the full window, which may be wider than any sentence.
        reaches = (
            options["window"] - (chances[1] * options["window"] * options["shrink_windows"]).int()
        )
        is_own = ((offsets >= 0) & (offsets < size)).repeat(len(places))
        rows = words, (words < 0).cumsum(0).int(), reaches.clamp(1, self._window) * is_own
        return torch.stack(rows)[:, chances[0] < self._keep[words.long()]].contiguous()

    def _crowd(self, text: Tensor) -> Tensor:
        """How many products each row of either table expects from the other tiles of a wave."""
        words, noise = self._shares
        negative, centres = self._job.options["negative"], (self._tiles - 1) * self._centres
        pairs = 2 * text[2].float().mean()
        examples = centres * (1 if self._is_cbow else pairs)
        # In CBOW the words of a window move together, which is stiffer than each moving alone.
        as_input = examples * (1 + negative) * (pairs.sqrt() if self._is_cbow else 1)
        return torch.stack([words * as_input, (words + negative * noise) * examples])
