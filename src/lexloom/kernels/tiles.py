"""Skip-gram and CBOW with negative sampling on a GPU, as one Triton kernel.

A program trains a tile: a run of centre words, with a window's margin on each side. It loads the
tile's input rows, its centres' output rows and some noise rows once, scores them all against each
other on the tensor cores, and adds only the changes back. All windows of a tile share the noise
words, which are weighted to count as `negative` for each example.

The tiles of a wave may all start from the same rows. So each row's step is cut to what it would
have moved before the loss along its stiffest direction flattened out.
"""

from contextlib import nullcontext
from typing import Any, NamedTuple

import torch
import triton
import triton.language as tl
from torch import Tensor

NOISE_WORDS, WIDEST_WINDOW = 32, 56
# The curvature of one product along the stiffest direction, which is that of the mean vector.
STIFFNESS = 0.3
# Ten bits of mantissa are far finer than the noise of training. The sums are still in float32.
_PRECISION = tl.constexpr("tf32")
MOST_REPEATS, ALONE = 4.0, 8.0
_MOST_REPEATS, _ALONE = tl.constexpr(MOST_REPEATS), tl.constexpr(ALONE)
OPTIONS = {"num_warps": 8, "enable_fp_fusion": True}


class Wave(NamedTuple):
    text: Tensor
    """Three rows of int32: words, their sentences' numbers, and the reach of their windows."""
    starts: Tensor
    """For each tile, the position of its first centre."""
    noise: Tensor
    """For each tile, NOISE_WORDS rows."""
    crowd: Tensor
    """For each row of either table, the products that it expects from the other tiles."""
    window: int
    negative: int
    is_cbow: bool


def tile_length(window: int) -> int:
    return 64 if window <= 16 else 128


def constants(width: int, window: int, is_cbow: bool) -> dict[str, Any]:
    """What the kernel is compiled for. Wider rows than fit on the chip go in several slices."""
    length = tile_length(window)
    columns = min(triton.next_power_of_2(width), 128 if length == 64 else 32)
    sizes = {"length": length, "noise_words": NOISE_WORDS, "width": width, "columns": columns}
    return sizes | {"is_cbow": is_cbow}


def train_wave(inputs: Tensor, outputs: Tensor, wave: Wave, rate: float, sums: Tensor) -> None:
    """`sums` gets each tile's loss, its centres that have a context, and its pairs."""
    with torch.cuda.device(inputs.device) if inputs.is_cuda else nullcontext():
        train_tiles[(len(wave.starts),)](
            inputs,
            outputs,
            *wave[:4],
            sums,
            wave.text.shape[1],
            len(inputs),
            wave.window,
            float(wave.negative),
            rate,
            rate * STIFFNESS,
            **constants(inputs.shape[1], wave.window, wave.is_cbow),
            **OPTIONS,
        )


@triton.jit
def _times(left: tl.tensor, right: tl.tensor) -> tl.tensor:
    return tl.dot(left, right, input_precision=_PRECISION)


@triton.jit
def _load(
    table: tl.tensor, rows: tl.tensor, first: tl.tensor, width: tl.constexpr, columns: tl.constexpr
) -> tl.tensor:
    across = first + tl.arange(0, columns)[None, :]
    return tl.load(table + rows[:, None] * width + across, across < width, 0.0)


@triton.jit
def _add(
    table: tl.tensor,
    rows: tl.tensor,
    steps: tl.tensor,
    change: tl.tensor,
    first: tl.tensor,
    width: tl.constexpr,
    columns: tl.constexpr,
) -> None:
    across = first + tl.arange(0, columns)[None, :]
    wanted = (across < width) & (steps[:, None] > 0)
    tl.atomic_add(
        table + rows[:, None] * width + across, change * steps[:, None], wanted, sem="relaxed"
    )


@triton.jit
def _rows(
    inputs: tl.tensor,
    outputs: tl.tensor,
    words: tl.tensor,
    drawn: tl.tensor,
    contexts: tl.tensor,
    first: tl.tensor,
    width: tl.constexpr,
    columns: tl.constexpr,
    is_cbow: tl.constexpr,
) -> tl.tuple:
    """A slice of the hidden vectors, of the centres' output rows, and of the noise rows."""
    hidden = _load(inputs, words, first, width, columns)
    if is_cbow:
        hidden = _times(contexts, hidden) / tl.maximum(tl.sum(contexts, axis=1), 1.0)[:, None]
    centres = _load(outputs, words, first, width, columns)
    return hidden, centres, _load(outputs, drawn, first, width, columns)


@triton.jit
def _move(
    tile_rows: tl.tuple,
    rows: tl.tuple,
    slopes: tl.tuple,
    first: tl.tensor,
    width: tl.constexpr,
    columns: tl.constexpr,
    is_cbow: tl.constexpr,
) -> None:
    inputs, outputs, words, drawn, contexts = tile_rows
    hidden, centres, noise_rows = rows
    errors, noise_errors, input_steps, centre_steps, noise_steps = slopes
    change = _times(errors, centres) + _times(noise_errors, noise_rows)
    if is_cbow:
        # As in word2vec, each context word takes the whole step of the mean. A word that occurs m
        # times takes m steps and weighs m times, so repeats are damped.
        copies = _times(contexts, (words[:, None] == words[None, :]).to(tl.float32))
        squares = tl.maximum(tl.sum(contexts * copies, axis=1), 1.0)
        damping = tl.minimum(_MOST_REPEATS * tl.sum(contexts, axis=1) / squares, 1.0)
        change = _times(tl.trans(contexts), change * damping[:, None])
    _add(inputs, words, input_steps, change, first, width, columns)
    _add(outputs, words, centre_steps, _times(tl.trans(errors), hidden), first, width, columns)
    _add(outputs, drawn, noise_steps, _times(tl.trans(noise_errors), hidden), first, width, columns)


@triton.jit
def _steps(
    rows: tl.tensor, products: tl.tensor, crowd: tl.tensor, rate: tl.tensor, stiffness: tl.tensor
) -> tl.tensor:
    """Each row's rate, counting the products of its word in this tile and in the others."""
    same = (rows[:, None] == rows[None, :]).to(tl.float32)
    own, share = tl.sum(same * products[None, :], axis=1), tl.sum(same, axis=1) / rows.shape[0]
    # A word that fills the tile meets only itself, which is stiffer than meeting a mixture.
    stiffness *= 1.0 + _ALONE * share * share
    damping = tl.maximum(stiffness * (own + tl.load(crowd + rows)), 1.0)
    return tl.where(products > 0, rate / damping, 0.0)


@triton.jit
def _softplus(x: tl.tensor) -> tl.tensor:
    return tl.maximum(x, 0.0) + tl.log(1.0 + tl.exp(-tl.abs(x)))


@triton.jit(do_not_specialize=["size", "vocabulary", "window"])
def train_tiles(
    inputs: tl.tensor,
    outputs: tl.tensor,
    text: tl.tensor,
    starts: tl.tensor,
    noise: tl.tensor,
    crowd: tl.tensor,
    sums: tl.tensor,
    size: tl.tensor,
    vocabulary: tl.tensor,
    window: tl.tensor,
    negative: tl.tensor,
    rate: tl.tensor,
    stiffness: tl.tensor,
    length: tl.constexpr,
    noise_words: tl.constexpr,
    width: tl.constexpr,
    columns: tl.constexpr,
    is_cbow: tl.constexpr,
) -> None:
    tile, places = tl.program_id(0), tl.arange(0, length)
    at = tl.load(starts + tile) - window + places
    present = (at >= 0) & (at < size)
    words = tl.load(text + at, present, 0).to(tl.int64)
    sentences = tl.load(text + size + at, present, -1)
    is_centre = present & (places >= window) & (places < length - window)
    reaches = tl.load(text + 2 * size + at, is_centre, 0)
    drawn = tl.load(noise + tile * noise_words + tl.arange(0, noise_words))

    # A row for each centre, and a column for each word that may be in its context.
    gaps = tl.abs(places[:, None] - places[None, :])
    near = (gaps > 0) & (gaps <= reaches[:, None]) & (sentences[:, None] == sentences[None, :])
    contexts = near.to(tl.float32)
    sizes, uses = tl.sum(contexts, axis=1), tl.sum(contexts, axis=0)
    has_context = (sizes > 0).to(tl.float32)
    # `targets` has a row for each hidden vector: a context's mean in CBOW, and else a word's own.
    if is_cbow:
        targets = (gaps == 0).to(tl.float32) * has_context[:, None]
        input_products = tl.sum(contexts / tl.sqrt(tl.maximum(sizes, 1.0))[:, None], axis=0)
    else:
        targets = tl.trans(contexts)
        input_products = uses
    examples = tl.sum(targets, axis=1)
    noise_weights = examples * (negative / noise_words)

    scores = tl.zeros((length, length), tl.float32)
    noise_scores = tl.zeros((length, noise_words), tl.float32)
    last: tl.constexpr = (width - 1) // columns * columns
    for first in tl.range(0, last, columns, num_stages=1):
        rows = _rows(inputs, outputs, words, drawn, contexts, first, width, columns, is_cbow)
        scores += _times(rows[0], tl.trans(rows[1]))
        noise_scores += _times(rows[0], tl.trans(rows[2]))
    held = _rows(inputs, outputs, words, drawn, contexts, last, width, columns, is_cbow)
    scores += _times(held[0], tl.trans(held[1]))
    noise_scores += _times(held[0], tl.trans(held[2]))

    loss = tl.sum(targets * _softplus(-scores)) + tl.sum(
        noise_weights[:, None] * _softplus(noise_scores)
    )
    tl.store(sums + 3 * tile, loss)
    tl.store(sums + 3 * tile + 1, tl.sum(has_context))
    tl.store(sums + 3 * tile + 2, tl.sum(sizes))
    errors = targets * tl.exp(-_softplus(scores))
    noise_errors = -noise_weights[:, None] * tl.exp(-_softplus(-noise_scores))
    input_steps = _steps(words, input_products * (1 + negative), crowd, rate, stiffness)
    centre_steps = _steps(words, tl.sum(targets, axis=0), crowd + vocabulary, rate, stiffness)
    noise_products = tl.zeros((noise_words,), tl.float32) + tl.sum(noise_weights)
    noise_steps = _steps(drawn, noise_products, crowd + vocabulary, rate, stiffness)

    # The last slice is still on the chip, and is the only one of a row of up to 128 numbers.
    tile_rows = inputs, outputs, words, drawn, contexts
    slopes = errors, noise_errors, input_steps, centre_steps, noise_steps
    _move(tile_rows, held, slopes, last, width, columns, is_cbow)
    for first in tl.range(0, last, columns, num_stages=1):
        again = _rows(inputs, outputs, words, drawn, contexts, first, width, columns, is_cbow)
        _move(tile_rows, again, slopes, first, width, columns, is_cbow)
