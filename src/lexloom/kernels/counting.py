"""Counting over an integer corpus: which words share windows, and which share documents."""

import numpy as np

from lexloom.arrays import Float32s, Int32s, Int64s
from lexloom.kernels.jit import kernel


@kernel
def group_positions(words: Int32s, starts: Int64s, positions: Int64s) -> None:
    """A counting sort: word w's positions go to `positions[starts[w]:starts[w + 1]]`."""
    ends = starts.copy()
    for position in range(len(words)):
        positions[ends[words[position]]] = position
        ends[words[position]] += 1


@kernel
def count_rows(
    windows: Int32s,
    positions: Int64s,
    starts: Int64s,
    by_distance: Float32s,
    vocabulary: int,
    sizes: Int64s,
    contexts: Int32s,
    counts: Float32s,
) -> None:
    """Fill the sparse rows of the words whose positions `starts` bounds, one after another."""
    sums, size = np.zeros(vocabulary), 0
    for row in range(len(sizes)):
        first = size
        for centre in positions[starts[row] : starts[row + 1]]:
            for position in range(windows[1, centre], windows[2, centre] + 1):
                if position != centre:
                    word = windows[0, position]
                    contexts[size] = word
                    size += sums[word] == 0
                    sums[word] += by_distance[abs(position - centre)]
        for entry in range(first, size):
            counts[entry], sums[contexts[entry]] = sums[contexts[entry]], 0
        sizes[row] = size - first


@kernel
def count_documents(ids: Int32s, documents: Int64s, latest: Int64s, counts: Int64s) -> None:
    """Count each id once for each document. `latest` holds the last one that it was seen in."""
    for i in range(len(ids)):
        counts[ids[i]] += latest[ids[i]] != documents[i]
        latest[ids[i]] = documents[i]
