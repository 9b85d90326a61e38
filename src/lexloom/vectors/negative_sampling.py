"""The state of skip-gram or CBOW in training, and a worker's part of a round."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lexloom.arrays import Bytes, Float32s, aligned_zeros
from lexloom.corpus.corpus import Corpus
from lexloom.corpus.tape import gather_blocks, is_mapped
from lexloom.corpus.windows import keep_probabilities
from lexloom.kernels.negative_sampling import NOISE_STRIDE, cbow_trainer, skipgram_trainer
from lexloom.kernels.sampling import alias_table, draw_noise, sample_windows, to_threshold
from lexloom.kernels.simd import LANES, padded
from lexloom.vectors.noise_loss import noise_probabilities
from lexloom.vectors.options import Method, Options
from lexloom.vectors.replicas import Curvature, Replicas
from lexloom.vectors.schedule import Round, Schedule

_PROBES, _PROBE_WORDS = 512, 6
# Subsampling stretches a window, so a block that is copied takes this many on each side.
_MARGIN_WINDOWS = 4


class Work(NamedTuple):
    """The sums over one worker's round, and samples from which the merge judges curvature."""

    loss: float
    examples: int
    tokens: int
    pairs: int
    typical_inputs: Float32s
    typical_outputs: Float32s


class NegativeSampling:
    """Two tables, padded with zeros to whole vectors, and the means to train them."""

    def __init__(
        self, corpus: Corpus, method: Method, options: Options, schedule: Schedule
    ) -> None:
        self._corpus, self._options, self._schedule = corpus, options, schedule
        self._is_cbow = method == "cbow"
        size, negative = options["vector_size"], options["negative"]
        slices = padded(size) // LANES
        self._trainer = (cbow_trainer if self._is_cbow else skipgram_trainer)(slices, negative)
        self.untrained_loss = (1 + negative) * math.log(2)

        random = np.random.default_rng(options["seed"])
        self.inputs, self.outputs = (aligned_zeros(len(corpus.words), slices * LANES) for _ in "io")
        # Output rows start as noise, not as word2vec's zeros, which input rows learn nothing from.
        for table, reach in ((self.inputs, 1 / size), (self.outputs, 2 / math.sqrt(size))):
            random.random(dtype=np.float32, out=table)
            table -= 0.5
            table *= 2 * reach
            table[:, size:] = 0

        self._keep = to_threshold(keep_probabilities(corpus.counts, options["sample"]))
        self._noise = alias_table(noise_probabilities(corpus.counts, options["ns_exponent"]))

        # A block takes context from up to a window's length beyond each of its edges.
        overhang = min(options["window"], corpus.longest_sentence)
        self._capacity = schedule.most_blocks * (schedule.block_size + 2 * overhang) + 1
        self._replicas = None
        if schedule.workers > 1:
            most_outputs = 2 * self._capacity + NOISE_STRIDE * negative
            self._replicas = (
                Replicas(self.inputs, schedule.workers, self._capacity),
                Replicas(self.outputs, schedule.workers, most_outputs),
            )

    def work(self, round_: Round, cancelled: Bytes, worker: int) -> Work:
        """Train a worker's blocks. Workers may do so at the same time."""
        options, negative = self._options, self._options["negative"]
        windows = np.empty((3, self._capacity), np.int32)
        text, starts, seed = self._corpus.tokens, round_.block_starts[worker], round_.seed
        if is_mapped(text):
            margin = min(_MARGIN_WINDOWS * options["window"], self._corpus.longest_sentence)
            text, starts = gather_blocks(text, starts, self._schedule.block_size, margin)
            seed = round_.noise_seeds[worker] // 2
        size = sample_windows(
            text,
            starts,
            self._schedule.block_size,
            self._keep,
            options["window"],
            options["shrink_windows"],
            seed,
            windows,
        )
        words, firsts, lasts = (row[:size] for row in windows)
        windows_per_step = 2 if self._is_cbow else 1  # these share their noise words
        noise = np.empty(math.ceil(size / windows_per_step) + NOISE_STRIDE * negative, np.int32)
        draw_noise(self._noise, round_.noise_seeds[worker], noise)

        inputs, outputs, centres = self.inputs, self.outputs, words
        if self._replicas:
            input_replicas, output_replicas = self._replicas
            inputs, (words,) = input_replicas.check_out(worker, (words, 1))
            outputs, (centres, noise) = output_replicas.check_out(
                worker, (centres, 1), (noise, negative * windows_per_step)
            )
        loss, examples = self._trainer(
            inputs, outputs, words, centres, firsts, lasts, noise, round_.rate, cancelled
        )
        sizes = lasts - firsts
        tokens, pairs = int(np.count_nonzero(sizes)), int(sizes.sum())

        # Taken after training: early on, the rows grow severalfold within a round.
        probe_count = 1 + _PROBES // self._schedule.workers
        probes = slice(None, None, 1 + size // probe_count)
        if self._is_cbow:
            spread = np.linspace(firsts[probes], lasts[probes], _PROBE_WORDS).round().astype(int)
            typical_inputs = inputs[words[spread]].mean(axis=0)
        else:
            typical_inputs = inputs[words[probes]]
        return Work(loss, examples, tokens, pairs, typical_inputs, outputs[noise[:probe_count]])

    def merges(self, curvatures: tuple[Curvature, Curvature]) -> Iterator[Callable[[], None]]:
        """The tasks that end a round. A single worker trains the tables themselves and has none."""
        for replicas, curvature in zip(self._replicas or (), curvatures, strict=False):
            yield from replicas.merges(curvature)


def curvatures(works: list[Work], rate: float, negative: int) -> tuple[Curvature, Curvature]:
    """For the input and the output table, after a round in which something was trained."""
    tokens, examples = sum(work.tokens for work in works), sum(work.examples for work in works)
    output_rate = rate * examples / tokens
    # In CBOW the words of a window move together, which is stiffer than each moving alone.
    together = math.sqrt(sum(work.pairs for work in works) / examples)
    return (
        Curvature.of(
            np.vstack([w.typical_outputs for w in works]), output_rate * (1 + negative) * together
        ),
        Curvature.of(np.vstack([w.typical_inputs for w in works]), output_rate),
    )
