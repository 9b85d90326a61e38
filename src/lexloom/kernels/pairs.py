"""Pairs of neighbouring tokens: counting them, and joining them."""

import numpy as np

from lexloom.arrays import Bools, Int32s, Int64s
from lexloom.kernels.jit import kernel


@kernel
def gather_followers(ids: Int32s, usable: Bools, low: int, ends: Int64s, followers: Int32s) -> None:
    """Append to the list of each word from `low` on, which `ends` closes, the word after it."""
    for i in range(len(ids) - 1):
        word, following = ids[i], ids[i + 1]
        if usable[word] & usable[following] & (word != following) & (0 <= word - low < len(ends)):
            followers[ends[word - low]] = following
            ends[word - low] += 1


@kernel
def frequent_followers(
    followers: Int32s, starts: Int64s, ends: Int64s, vocabulary: int, least: int, found: Int64s
) -> int:
    """Fill rows of `found` with a list's number, a word in it, and its count of `least` or more."""
    counts, size = np.zeros(vocabulary, np.int64), 0
    for number in range(len(ends)):
        for at in range(starts[number], ends[number]):
            counts[followers[at]] += 1
        for at in range(starts[number], ends[number]):
            word = followers[at]
            if counts[word] >= least:
                found[size, 0], found[size, 1], found[size, 2] = number, word, counts[word]
                size += 1
            counts[word] = 0
    return size


@kernel
def join_pairs(ids: Int32s, starts: Int32s, seconds: Int32s, results: Int32s, out: Int32s) -> int:
    """Replace pairs from left to right, and return the new length.

    Word w pairs with the words `seconds[starts[w]:starts[w + 1]]`, which are in order.
    """
    at = size = 0
    while at < len(ids):
        word = out[size] = ids[at]
        low, high = starts[word], starts[word + 1]
        at += 1
        if low < high and at < len(ids):
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (middle, high) if seconds[middle] <= ids[at] else (low, middle)
            if seconds[low] == ids[at]:
                out[size] = results[low]
                at += 1
        size += 1
    return size
