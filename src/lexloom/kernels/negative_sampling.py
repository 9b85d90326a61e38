"""Skip-gram and CBOW with negative sampling, compiled for `slices` vectors a row and `negative`.

Both come down to `_contrast`, which draws input rows toward their targets and away from noise
words that they share. In skip-gram the inputs are the words of one window and the target is its
centre. In CBOW they are the mean contexts of two windows far apart, each with its own centre.

Step i takes `noise[i + NOISE_STRIDE * k]` as its noise words, for k below `negative`. So it
fetches one new row from memory and finds the rest in the cache, yet neighbouring windows have
different noise words.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from lexloom.arrays import Bytes, Float32s, Int32s
from lexloom.kernels.jit import inlined, kernel
from lexloom.kernels.logistic import error_and_loss
from lexloom.kernels.simd import (
    LANES,
    Pointer,
    Row,
    Vector,
    as_row,
    if_less,
    lane_numbers,
    locals_like,
    prefetch,
    splat,
    splat_from,
    total,
    totals,
    unchecked,
)

NOISE_STRIDE = 7
# Noise words scored at once: with a target and two inputs, they fill AVX2's sixteen registers.
_GROUP = 5
_OUTPUTS = _GROUP + 1
# Inputs scored before any row moves. A wide window taken in one step overshoots and diverges.
TILE = 10
_TILE_AND_SPARE = TILE + 1
# Copies of a word in one tile all take the same step, so with more repeats than this it is damped.
# Words are told apart by their last six bits.
TILE_REPEATS = 2
_LOOKAHEAD = 12
_VECTORS_A_LINE = 16 // LANES
# In a CBOW window of more words than this, repeats may move the mean by this many steps at most.
LONG_WINDOW, MOST_REPEATS = 16, 4

# The input and output tables; for each position its row in either table and the first and last
# position of its window; noise rows; the rate; a flag that another thread may raise
# to end the call. The result is the summed loss and the number of examples.
Trainer = Callable[
    [Float32s, Float32s, Int32s, Int32s, Int32s, Int32s, Int32s, float, Bytes],
    tuple[float, int],
]


@inlined
def _score_pair(
    first: Row, second: Row, targets: Pointer, noise: Pointer, slices: int
) -> tuple[Vector, Vector]:
    """Two inputs' dot products with their targets (lane 0) and with a group of noise words."""
    left, right = locals_like(splat(0.0), _OUTPUTS), locals_like(splat(0.0), _OUTPUTS)
    for k in range(_OUTPUTS):
        left[k] = right[k] = splat(0.0)
    for j in range(slices):
        x, y = first[j], second[j]
        left[0] += x * targets[0][j]
        right[0] += y * targets[1][j]
        for k in range(_GROUP):
            left[k + 1] += x * noise[k][j]
            right[k + 1] += y * noise[k][j]
    return totals(left, _OUTPUTS), totals(right, _OUTPUTS)


@inlined
def _move_pair(
    first: Row, second: Row, targets: Pointer, noise: Pointer, steps: Row, slices: int
) -> None:
    """Take a step for each of `_score_pair`'s products. Rows may coincide: no change is lost."""
    left, right = locals_like(splat(0.0), _OUTPUTS), locals_like(splat(0.0), _OUTPUTS)
    for k in range(_OUTPUTS):
        left[k], right[k] = splat_from(steps, k), splat_from(steps + 1, k)
    for j in range(slices):
        x, y = first[j], second[j]
        new_x, y_change = x + left[0] * targets[0][j], right[0] * targets[1][j]
        targets[0][j] += left[0] * x
        targets[1][j] += right[0] * y
        for k in range(_GROUP):
            output = noise[k][j]
            new_x += left[k + 1] * output
            y_change += right[k + 1] * output
            noise[k][j] = output + left[k + 1] * x + right[k + 1] * y
        first[j] = new_x
        second[j] += y_change


@inlined
def _contrast(
    inputs: Pointer,
    count: int,
    targets: Pointer,
    outputs: Row,
    draws: Pointer,
    step: int,
    negative: int,
    rate: float,
    slices: int,
) -> float:
    """Train `count` inputs, which take the two targets in turn, and return their loss.

    If `count` is odd, the input after the last must be some row too. It is left as it is.
    """
    zero, one, lanes = splat(0.0), splat(1.0), lane_numbers()
    noise, steps = locals_like(outputs, _GROUP), as_row(locals_like(zero, _TILE_AND_SPARE))
    signs = if_less(lanes, one, one, -one)
    losses = zero
    for done in range(0, negative, _GROUP):
        size = min(_GROUP, negative - done)
        for k in range(_GROUP):
            noise[k] = outputs + draws[step + NOISE_STRIDE * (done + min(k, size - 1))] * slices
        # Spare lanes get no weight, nor does the target after the first group.
        weights = if_less(lanes, one, splat(done == 0), if_less(lanes, splat(size + 1), one, zero))
        # Three loops, not one, so that the sigmoids' long latencies overlap.
        for c in range(0, count, 2):
            steps[c], steps[c + 1] = _score_pair(inputs[c], inputs[c + 1], targets, noise, slices)
        for c in range(count):
            error, loss = error_and_loss(steps[c] * signs)
            steps[c] = error * (weights * signs * splat(rate))
            losses += loss * weights
        steps[count] = zero
        for c in range(0, count, 2):
            _move_pair(inputs[c], inputs[c + 1], targets, noise, steps + c, slices)
    return total(losses)


@inlined
def _fetch(table: Row, row: int, slices: int) -> None:
    for j in range(0, slices, _VECTORS_A_LINE):
        prefetch(table + row * slices + j)


@inlined
def _repeat_damping(words: Pointer, first: int, last: int, centre: int) -> float:
    """A factor of at most 1, which keeps repeated context words from overshooting in CBOW.

    A word that occurs m times takes m steps and weighs m times in the mean. Words are told apart
    by their last byte, so a few distinct ones count as repeats.
    """
    seen = locals_like(0, 256)
    for at in range(first, last + 1):
        seen[words[at] & 255] = 0
    squares = 0
    for at in range(first, last + 1):
        squares += (2 * seen[words[at] & 255] + 1) * (at != centre)
        seen[words[at] & 255] += at != centre
    return min(MOST_REPEATS * (last - first) / squares, 1.0)


@cache
def skipgram_trainer(slices: int, negative: int) -> Trainer:
    """One step for each position. An example is a pair of a context word and its centre."""

    @kernel
    def skipgram(
        input_table: Float32s,
        output_table: Float32s,
        input_rows: Int32s,
        output_rows: Int32s,
        firsts: Int32s,
        lasts: Int32s,
        noise_rows: Int32s,
        rate: float,
        cancelled: Bytes,
    ) -> tuple[float, int]:
        inputs, outputs = as_row(unchecked(input_table)), as_row(unchecked(output_table))
        words, centres, noise = unchecked(input_rows), unchecked(output_rows), unchecked(noise_rows)
        context, targets = locals_like(inputs, TILE), locals_like(inputs, 2)
        loss, examples = 0.0, 0
        for i in range(len(firsts)):
            if cancelled[0]:
                break
            ahead = min(i + _LOOKAHEAD, len(firsts) - 1)
            _fetch(inputs, words[ahead], slices)
            _fetch(outputs, centres[ahead], slices)
            _fetch(outputs, noise[ahead + NOISE_STRIDE * (negative - 1)], slices)
            targets[0] = targets[1] = outputs + centres[i] * slices
            first, last = firsts[i], lasts[i]
            for tile in range(first, last, TILE):
                count, seen, repeats = min(TILE, last - tile), 0, 0
                for c in range(TILE):
                    word = words[min(tile + c + (tile + c >= i), last)]
                    context[c] = inputs + word * slices
                    repeats += seen >> (word & 63) & (c < count)
                    seen |= 1 << (word & 63)
                damped = rate * TILE_REPEATS / repeats if repeats > TILE_REPEATS else rate
                loss += _contrast(
                    context, count, targets, outputs, noise, i, negative, damped, slices
                )
                examples += count
        return loss, examples

    return skipgram


@cache
def cbow_trainer(slices: int, negative: int) -> Trainer:
    """One step for each position of the first half and its twin in the second.

    An example is a window. As in word2vec, each context word takes the whole step of the mean.
    """
    two_rows = 2 * slices

    @kernel
    def cbow(
        input_table: Float32s,
        output_table: Float32s,
        input_rows: Int32s,
        output_rows: Int32s,
        firsts: Int32s,
        lasts: Int32s,
        noise_rows: Int32s,
        rate: float,
        cancelled: Bytes,
    ) -> tuple[float, int]:
        inputs, outputs = as_row(unchecked(input_table)), as_row(unchecked(output_table))
        words, centres, noise = unchecked(input_rows), unchecked(output_rows), unchecked(noise_rows)
        first, last = unchecked(firsts), unchecked(lasts)
        row, unmoved = locals_like(splat(0.0), slices), locals_like(splat(0.0), two_rows)
        means, targets, taken = locals_like(inputs, 2), locals_like(inputs, 2), locals_like(0, 2)
        means[0] = as_row(locals_like(splat(0.0), two_rows))
        means[1], targets[1] = means[0] + slices, outputs
        for j in range(slices):
            means[1][j] = splat(0.0)
        loss, examples = 0.0, 0
        half = (len(firsts) + 1) // 2
        for step in range(half):
            if cancelled[0]:
                break
            _fetch(
                outputs,
                noise[min(step + _LOOKAHEAD, half - 1) + NOISE_STRIDE * (negative - 1)],
                slices,
            )
            count = 0
            for side in range(2):
                i = step + side * half
                ahead = min(i + _LOOKAHEAD, len(firsts) - 1)
                _fetch(inputs, words[ahead], slices)
                _fetch(outputs, centres[ahead], slices)
                if i == len(firsts) or first[i] == last[i]:
                    continue
                for j in range(slices):
                    row[j] = splat(0.0)
                for at in range(np.int64(first[i]), last[i]):
                    word = inputs + words[at + (at >= i)] * slices
                    for j in range(slices):
                        row[j] += word[j]
                share = splat(1.0) / splat(last[i] - first[i])
                for j in range(slices):
                    means[count][j] = unmoved[count * slices + j] = row[j] * share
                taken[count], targets[count] = i, outputs + centres[i] * slices
                count += 1
            loss += _contrast(means, count, targets, outputs, noise, step, negative, rate, slices)
            examples += count
            for side in range(count):
                i = taken[side]
                damping = splat(1.0)
                if last[i] - first[i] > LONG_WINDOW:
                    damping = splat(_repeat_damping(words, first[i], last[i], i))
                for j in range(slices):
                    row[j] = (means[side][j] - unmoved[side * slices + j]) * damping
                for at in range(np.int64(first[i]), last[i]):
                    word = inputs + words[at + (at >= i)] * slices
                    for j in range(slices):
                        word[j] += row[j]
        return loss, examples

    return cbow
