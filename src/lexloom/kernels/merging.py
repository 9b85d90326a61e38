"""Private copies of a table's rows, and the merge that brings their changes back."""

from lexloom.arrays import Float32s, Int32s, Int64s
from lexloom.kernels.jit import inlined, kernel
from lexloom.kernels.logistic import decay
from lexloom.kernels.simd import (
    LANES,
    Row,
    as_row,
    locals_like,
    prefetch,
    splat,
    splat_from,
    totals,
    unchecked,
)

# Rows merged at a time, so that their changes stay in the cache.
BLOCK = 64
# Directions of curvature that are told apart.
AXES = 8
# A worker that undoes less than this share of earlier changes to a row is taken to undo none.
_NEGLIGIBLE = 0.03


@kernel
def tally(ids: Int32s, weight: int, uses: Int32s | Int64s) -> None:
    """Add `weight` to `uses` at each of the ids."""
    counts = unchecked(uses)
    for row in ids:
        counts[row] += weight


@kernel
def translate(ids: Int32s, mapping: Int32s, out: Int32s) -> None:
    """`out = mapping[ids]`."""
    lookup = unchecked(mapping)
    for i in range(len(ids)):
        out[i] = lookup[ids[i]]


@kernel
def pack_uses(uses: Int32s, rows: Int32s, row_uses: Int32s) -> int:
    """List the rows that have uses, in order, and return how many there are.

    `rows` and `row_uses` need one spare entry. `uses` is overwritten with each used row's place.
    """
    size = 0
    for row in range(len(uses)):
        rows[size], row_uses[size] = row, uses[row]
        uses[row], size = size, size + (uses[row] > 0)
    return size


@kernel
def copy_rows(table: Float32s, rows: Int32s, copy: Float32s) -> None:
    slices, shared, private = (
        table.shape[1] // LANES,
        as_row(unchecked(table)),
        as_row(unchecked(copy)),
    )
    for slot in range(len(rows)):
        source, coming = (
            shared + rows[slot] * slices,
            shared + rows[min(slot + 8, len(rows) - 1)] * slices,
        )
        for j in range(slices):
            prefetch(coming + j)
            private[slot * slices + j] = source[j]


@inlined
def fade(change: Row, axes: Row, stiffness: Row, uses: int, slices: int) -> None:
    """Shrink a change by exp(-uses * stiffness), along each of the axes and across the rest."""
    along = locals_like(splat(0.0), AXES)
    for k in range(AXES):
        along[k] = splat(0.0)
    for j in range(slices):
        for k in range(AXES):
            along[k] += change[j] * axes[k * slices + j]
    rest = decay(stiffness[1] * splat(uses))
    extra = as_row(locals_like(rest, 1))
    extra[0] = totals(along, AXES) * (decay(stiffness[0] * splat(uses)) - rest)
    for k in range(AXES):
        along[k] = splat_from(extra, k)
    for j in range(slices):
        faded = change[j] * rest
        for k in range(AXES):
            faded += along[k] * axes[k * slices + j]
        change[j] = faded


@kernel
def merge(
    table: Float32s,
    copies: Float32s,
    shifts: Int64s,
    rows: Int32s,
    uses: Int32s,
    cursors: Int64s,
    ends: Int64s,
    axes: Float32s,
    stiffness: Float32s,
    scratch: Float32s,
) -> None:
    """Add the workers' changes to the table, each one fading those before it.

    Worker w contributes the entries from `cursors[w]` up to `ends[w]` of `rows` and `uses`. Each
    one's copy is `shifts[w]` rows further on in `copies`. `axes` has AXES rows.
    The vector `stiffness[0]` begins with their stiffnesses, the greatest first, and
    `stiffness[1]` repeats that of all other directions. `scratch` has BLOCK rows.
    """
    slices = table.shape[1] // LANES
    shared, changes = as_row(unchecked(table)), as_row(unchecked(scratch))
    directions, fading = as_row(unchecked(axes)), as_row(unchecked(stiffness))
    changed = locals_like(0, BLOCK)
    for block in range(0, len(table), BLOCK):
        for row in range(BLOCK):
            changed[row] = False
        for worker in range(len(shifts)):
            private = as_row(unchecked(copies)) + shifts[worker] * slices
            slot = cursors[worker]
            while slot < ends[worker] and rows[slot] < block + BLOCK:
                row = rows[slot] - block
                change, old = changes + row * slices, shared + (block + row) * slices
                if not changed[row]:
                    for j in range(slices):
                        change[j] = splat(0.0)
                elif uses[slot] * stiffness[0, 0] > _NEGLIGIBLE:
                    fade(change, directions, fading, uses[slot], slices)
                for j in range(slices):
                    prefetch(old + BLOCK * slices + j)
                    change[j] += private[slot * slices + j] - old[j]
                changed[row] = True
                slot += 1
            cursors[worker] = slot
        for row in range(BLOCK):
            if changed[row]:
                for j in range(slices):
                    shared[(block + row) * slices + j] += changes[row * slices + j]
