"""A worker's part of a round: drawing windows and noise words, and training on them."""

import math
from typing import NamedTuple

import numpy as np

from lexloom.arrays import Bytes, Float32s, Int32s, Int64s, aligned_zeros
from lexloom.corpus.windows import keep_probabilities
from lexloom.kernels.negative_sampling import NOISE_STRIDE, cbow_trainer, skipgram_trainer
from lexloom.kernels.sampling import alias_table, draw_noise, sample_windows, to_threshold
from lexloom.kernels.simd import LANES
from lexloom.vectors.noise_loss import noise_probabilities
from lexloom.vectors.options import Method, Options
from lexloom.vectors.rounds.replicas import Claim, Curvature, claim
from lexloom.vectors.rounds.schedule import Schedule

Tables = tuple[Float32s, Float32s]

PROBES, _PROBE_WORDS = 512, 6
_HOPELESS_LOSS = 1e4
# In rounds of more tokens a worker than this, as on a cluster, the full fading discards too much.
_LONG_ROUND = 800_000
# Subsampling stretches a window, so a block that is copied takes this many on each side.
_MARGIN_WINDOWS = 4


class Draw(NamedTuple):
    """As the kernels take it: for each position its two rows and its window; and noise rows."""

    words: Int32s
    centres: Int32s
    firsts: Int32s
    lasts: Int32s
    noise: Int32s


class Work(NamedTuple):
    """The sums over one worker's round, and samples from which the merge judges curvature."""

    loss: float
    examples: int
    tokens: int
    pairs: int
    typical_inputs: Float32s
    typical_outputs: Float32s


class Sampler:
    """It holds neither text nor tables, so it can go to another machine."""

    def __init__(
        self, counts: Int64s, longest: int, method: Method, options: Options, schedule: Schedule
    ) -> None:
        """`longest` is the length of the longest sentence."""
        self.negative, self._is_cbow = options["negative"], method == "cbow"
        self._window, self._shrink = options["window"], options["shrink_windows"]
        self._keep = to_threshold(keep_probabilities(counts, options["sample"]))
        self._noise = alias_table(noise_probabilities(counts, options["ns_exponent"]))
        self._block_size, self._probes = schedule.block_size, 1 + PROBES // schedule.workers
        self.margin = block_margin(self._window, longest)
        # A block takes context from up to a window's length beyond each of its edges.
        capacity = schedule.most_blocks * (self._block_size + 2 * min(self._window, longest)) + 1
        self.most_rows = capacity, 2 * capacity + NOISE_STRIDE * self.negative

    def draw(self, tokens: Int32s, block_starts: Int64s, seed: int, noise_seed: int) -> Draw:
        windows = np.empty((3, self.most_rows[0]), np.int32)
        size = sample_windows(
            tokens,
            block_starts,
            self._block_size,
            self._keep,
            self._window,
            self._shrink,
            seed,
            windows,
        )
        steps = math.ceil(size / (1 + self._is_cbow))  # two CBOW windows share their noise words
        noise = np.empty(steps + NOISE_STRIDE * self.negative, np.int32)
        draw_noise(self._noise, noise_seed, noise)
        words, firsts, lasts = (row[:size] for row in windows)
        return Draw(words, words, firsts, lasts, noise)

    def claims(self, draw: Draw) -> tuple[Draw, tuple[Claim, Claim]]:
        """The rows that a draw needs of each table, and the draw with its places among them."""
        noise_uses = self.negative * (1 + self._is_cbow)
        inputs, (words,) = claim(len(self._keep), (draw.words, 1))
        outputs, (centres, noise) = claim(
            len(self._keep), (draw.words, 1), (draw.noise, noise_uses)
        )
        return draw._replace(words=words, centres=centres, noise=noise), (inputs, outputs)

    def train(self, tables: Tables, draw: Draw, rate: float, cancelled: Bytes) -> Work:
        (inputs, outputs), (words, _, firsts, lasts, noise) = tables, draw
        trainer = cbow_trainer if self._is_cbow else skipgram_trainer
        run = trainer(inputs.shape[1] // LANES, self.negative)
        loss, examples = run(inputs, outputs, *draw, rate, cancelled)
        sizes = lasts - firsts
        tokens, pairs = int(np.count_nonzero(sizes)), int(sizes.sum())
        # Taken after training: early on, the rows grow severalfold within a round.
        probes = slice(None, None, 1 + len(words) // self._probes)
        if self._is_cbow:
            spread = np.linspace(firsts[probes], lasts[probes], _PROBE_WORDS).round().astype(int)
            typical_inputs = inputs[words[spread]].mean(axis=0)
        else:
            typical_inputs = inputs[words[probes]]
        return Work(loss, examples, tokens, pairs, typical_inputs, outputs[noise[: self._probes]])


def block_margin(window: int, longest_sentence: int) -> int:
    return min(_MARGIN_WINDOWS * window, longest_sentence)


def start_tables(words: int, width: int, options: Options) -> Tables:
    """Input and output rows, padded with zeros to `width`. The padding changes no other number."""
    size, random = options["vector_size"], np.random.default_rng(options["seed"])
    inputs, outputs, step = (
        aligned_zeros(words, width),
        aligned_zeros(words, width),
        1 + 10**6 // size,
    )
    # Output rows start as noise, not as word2vec's zeros, which input rows learn nothing from.
    for table, reach in (inputs, 1 / size), (outputs, 2 / math.sqrt(size)):
        for rows in np.split(table[:, :size], range(step, words, step)):
            rows[:] = (random.random(rows.shape, np.float32) - 0.5) * (2 * reach)
    return inputs, outputs


def curvatures(works: list[Work], rate: float, negative: int) -> tuple[Curvature, Curvature] | None:
    """For the input and the output table, unless nothing was trained or all has diverged."""
    tokens, examples = sum(work.tokens for work in works), sum(work.examples for work in works)
    if not tokens or not sum(work.loss for work in works) < _HOPELESS_LOSS * examples:
        return None
    # Too little fading lets several workers overshoot together, which two can hardly do.
    easing = min(max(_LONG_ROUND * len(works) / tokens, 0.5 if len(works) > 2 else 0.2), 1)
    output_rate = rate * examples / tokens * easing
    # In CBOW the words of a window move together, which is stiffer than each moving alone.
    input_rate = output_rate * (1 + negative) * math.sqrt(sum(w.pairs for w in works) / examples)
    return (
        Curvature.of(np.vstack([work.typical_outputs for work in works]), input_rate),
        Curvature.of(np.vstack([work.typical_inputs for work in works]), output_rate),
    )
