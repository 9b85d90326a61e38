"""Words as the means of their parts: their own row of a table, and the rows of their n-grams.

Word w has the weight `own[w]` on row w, and 1 on each of `parts[starts[w]:starts[w + 1]]`.
"""

from lexloom.arrays import Float32s, Int32s, Int64s
from lexloom.kernels.jit import inlined, kernel
from lexloom.kernels.merging import fade
from lexloom.kernels.simd import (
    LANES,
    Row,
    as_row,
    prefetch,
    splat,
    stack_row,
    total,
    unchecked,
)

_AHEAD = 10


@inlined
def _mean(
    table: Row, word: int, own: Int32s, starts: Int64s, parts: Int32s, slices: int, mean: Row
) -> None:
    for j in range(slices):
        mean[j] = table[word * slices + j] * splat(own[word])
    for at in range(starts[word], starts[word + 1]):
        part, coming = (
            table + parts[at] * slices,
            table + parts[min(at + _AHEAD, len(parts) - 1)] * slices,
        )
        for j in range(slices):
            prefetch(coming + j)
            mean[j] += part[j]
    share = splat(1.0 / (own[word] + starts[word + 1] - starts[word]))
    for j in range(slices):
        mean[j] *= share


@kernel
def compose(
    table: Float32s,
    own: Int32s,
    starts: Int64s,
    parts: Int32s,
    words: Float32s,
    copy: Float32s,
    first: int,
    last: int,
) -> None:
    """Work out the rows of `words` from `first` up to `last`, and put them in `copy` too."""
    slices = table.shape[1] // LANES
    for word in range(first, last):
        mean, twin = (
            as_row(unchecked(words)) + word * slices,
            as_row(unchecked(copy)) + word * slices,
        )
        _mean(as_row(unchecked(table)), word, own, starts, parts, slices, mean)
        for j in range(slices):
            twin[j] = mean[j]


@kernel
def spread(
    table: Float32s,
    own: Int32s,
    starts: Int64s,
    parts: Int32s,
    trained: Float32s,
    before: Float32s,
    order: Int32s,
    uses: Int32s,
    axes: Float32s,
    stiffness: Float32s,
) -> None:
    """Move the parts of each word in `order` by its change from `before` to `trained`.

    Earlier words have moved the parts that they share with it. Its training would have undone some
    of that, so that drift fades as in the merge of workers.
    """
    slices, rows = table.shape[1] // LANES, as_row(unchecked(table))
    mean, drift = stack_row(slices), stack_row(slices)
    for word in order:
        new, old = (
            as_row(unchecked(trained)) + word * slices,
            as_row(unchecked(before)) + word * slices,
        )
        change = splat(0.0)
        for j in range(slices):
            change += abs(new[j] - old[j])
        if total(change) == 0:
            continue
        _mean(rows, word, own, starts, parts, slices, mean)
        for j in range(slices):
            drift[j] = mean[j] - old[j]
        fade(drift, as_row(unchecked(axes)), as_row(unchecked(stiffness)), uses[word], slices)
        step = drift
        for j in range(slices):
            step[j] = new[j] + drift[j] - mean[j]
            rows[word * slices + j] += step[j]
        for at in range(starts[word], starts[word + 1]):
            part = rows + parts[at] * slices
            for j in range(slices):
                part[j] += step[j]
