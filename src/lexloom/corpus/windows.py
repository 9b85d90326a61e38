"""The windows of a whole corpus, and the co-occurrence counts that they add up to."""

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from lexloom.arrays import Float64s, Int32s, Int64s
from lexloom.corpus.corpus import Corpus
from lexloom.kernels.counting import count_rows, group_positions
from lexloom.kernels.sampling import sample_windows, to_threshold

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# For one call of the kernel, which bounds its buffers and the wait after Ctrl-C.
_PAIRS_AT_ONCE = 1 << 24


def keep_probabilities(counts: Int64s, sample: float) -> Float64s:
    """How likely subsampling is to keep a token of each word. From 1 up, `sample` is a count."""
    if sample == 0:
        return np.ones(len(counts))
    ratio = (sample if sample >= 1 else sample * counts.sum()) / counts
    return np.asarray(np.minimum(np.sqrt(ratio) + ratio, 1.0))


def find_windows(corpus: Corpus, window: int, shrink: bool, sample: float, seed: int) -> Int32s:
    """Three rows: each kept word that has a context, and its window's first and last place."""
    keep = to_threshold(keep_probabilities(corpus.counts, sample))
    length, windows = len(corpus.tokens), np.empty((3, len(corpus.tokens) + 1), np.int32)
    size = sample_windows(
        corpus.tokens, np.zeros(1, np.int64), length, keep, window, shrink, seed % 2**62, windows
    )
    return np.ascontiguousarray(windows[:, :size])


def reach(windows: Int32s) -> int:
    """The farthest that any context lies from its centre."""
    centres = np.arange(windows.shape[1], dtype=np.int32)
    return int(max((centres - windows[1]).max(initial=0), (windows[2] - centres).max(initial=0)))


def cooccurrences(
    corpus: Corpus, window: int, shrink: bool, sample: float, seed: int
) -> tuple["csr_array", int]:
    """How often each word (a column) is near each centre word (a row), and the centres counted.

    With `shrink`, a pair counts as the chance that a window shrunk at random would hold it.
    """
    from scipy.sparse import csr_array

    windows, size = find_windows(corpus, window, False, sample, seed), len(corpus.words)
    by_distance = (1 - shrink * np.arange(-1, reach(windows)) / window).astype(np.float32)
    starts = np.concatenate([[0], np.bincount(windows[0], minlength=size).cumsum()])
    positions = np.empty(windows.shape[1], np.int64)
    group_positions(windows[0], starts, positions)
    pairs = np.bincount(windows[0], windows[2] - windows[1], size).astype(np.int64)
    edges = np.flatnonzero(np.diff(pairs.cumsum() // _PAIRS_AT_ONCE, prepend=-1, append=-1))
    sizes, all_contexts, all_counts = np.zeros(size, np.int64), [], []
    for rows in (slice(first, last) for first, last in pairwise(edges.tolist())):
        room = int(np.minimum(pairs[rows], size).sum()) + 1
        contexts, counts = np.empty(room, np.int32), np.empty(room, np.float32)
        bounds = starts[rows.start : rows.stop + 1]
        count_rows(windows, positions, bounds, by_distance, size, sizes[rows], contexts, counts)
        all_contexts.append(contexts[: sizes[rows].sum()].copy())
        all_counts.append(counts[: sizes[rows].sum()].copy())
    entries = np.concatenate(all_counts), np.concatenate(all_contexts), np.r_[0, sizes.cumsum()]
    return csr_array(entries, (size, size)), windows.shape[1]
