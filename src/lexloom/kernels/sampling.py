"""The random choices of a training round: which tokens, how wide a window, which noise words.

Each choice is a hash of a seed and a position, so it does not depend on who makes it, or when.
A probability is given as a threshold for 32 random bits: see `to_threshold`.
"""

import numpy as np

from lexloom.arrays import Float64s, Int32s, Int64s, UInt32s
from lexloom.kernels.jit import inlined, kernel
from lexloom.kernels.simd import Pointer, unchecked

_GOLDEN, _MIXER, _HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xD6E8FEB86659FD93), np.uint64(32)
_LOW_HALF = 0xFFFFFFFF


def to_threshold(probabilities: Float64s) -> UInt32s:
    """The numbers that 32 random bits stay at or under with these probabilities."""
    return (np.minimum(probabilities, 1.0) * _LOW_HALF).astype(np.uint32)


@inlined
def _random_pair(seed: int, position: int) -> tuple[np.int64, np.int64]:
    """Two numbers of 32 random bits each."""
    bits = np.uint64(seed + position) * _GOLDEN
    bits = (bits ^ (bits >> _HALF)) * _MIXER
    bits = (bits ^ (bits >> _HALF)) * _MIXER
    return np.int64(bits >> _HALF), np.int64(bits ^ (bits >> _HALF)) & _LOW_HALF


@inlined
def _farthest_context(
    tokens: Pointer, keep: Pointer, seed: int, edge: int, end: int, step: int, window: int
) -> int:
    """Walk from a block's edge toward `end`, over `window` kept tokens of the same sentence."""
    while window > 0 and edge != end and tokens[edge + step] >= 0:
        edge += step
        window -= _random_pair(seed, edge)[0] <= keep[tokens[edge]]
    return edge


@kernel
def sample_windows(
    corpus: Int32s,
    block_starts: Int64s,
    block_size: int,
    keep_thresholds: UInt32s,
    window: int,
    shrink: bool,
    seed: int,
    windows: Int32s,
) -> int:
    """Subsample blocks of the corpus into the three rows of `windows`, and return their length.

    The rows hold each kept word, and the first and last position of its window. Where a block cuts
    a sentence, the words just outside are added as context, with empty windows of their own.
    """
    tokens, keep = unchecked(corpus), unchecked(keep_thresholds)
    words, firsts, lasts = unchecked(windows[0]), unchecked(windows[1]), unchecked(windows[2])
    size = 0
    for start in block_starts:
        stop = min(start + block_size, len(corpus))
        lead_in = _farthest_context(tokens, keep, seed, start, 0, -1, window)
        lead_out = _farthest_context(tokens, keep, seed, stop - 1, len(corpus) - 1, 1, window)
        sentence = size
        for position in range(lead_in, lead_out + 2):
            word = tokens[position] if position <= lead_out else -1
            if word < 0:
                for i in range(max(sentence, size - window), size):
                    lasts[i] = min(lasts[i], size - 1)
                size -= size - sentence == 1  # a word alone has no context
                sentence = size
                continue
            chance, width = _random_pair(seed, position)
            reach = window - (width * window >> 32) * shrink
            reach *= (start <= position) & (position < stop)
            # Written even if dropped, since a branch on chance is mispredicted too often.
            words[size], firsts[size], lasts[size] = word, max(size - reach, sentence), size + reach
            size += chance <= keep[word]
    return size


@kernel
def pair_aliases(shares: Float64s, rising: Int64s, aliases: UInt32s) -> None:
    """Walker's alias method: top up each share under 1 from one over 1, noted in `aliases`."""
    donor = len(rising) - 1
    for index in range(len(rising)):
        taker = rising[index]
        while index < donor:
            aliases[taker] = rising[donor]
            shares[rising[donor]] -= 1.0 - shares[taker]
            if shares[rising[donor]] >= 1.0:
                break
            taker = rising[donor]  # drained under 1, so it takes from the next donor
            donor -= 1


def alias_table(probabilities: Float64s) -> UInt32s:
    """For each word, the threshold up to which a draw of it stands, and the word taken if not."""
    shares = probabilities * len(probabilities)
    aliases = np.arange(len(shares), dtype=np.uint32)
    pair_aliases(shares, np.argsort(shares, kind="stable"), aliases)
    return np.column_stack([to_threshold(np.maximum(shares, 0.0)), aliases])


@kernel
def draw_noise(table: UInt32s, seed: int, noise: Int32s) -> None:
    """Fill `noise` with words drawn from an `alias_table`."""
    entries = unchecked(table)
    for i in range(len(noise)):
        chance, pick = _random_pair(seed, i)
        word = pick * len(table) >> 32
        noise[i] = word + (chance > entries[2 * word]) * (entries[2 * word + 1] - word)
