"""Non-negative least squares for many rows at once, by exact steps in one column after another.

Each row w lowers ½ w G wᵀ − w · b. A tile of rows is turned on its side, so that a vector holds one
column of LANES rows and no step needs a sum across lanes.
"""

from lexloom.arrays import Float32s
from lexloom.kernels.jit import inlined, kernel
from lexloom.kernels.simd import (
    LANES,
    Pointer,
    Row,
    as_row,
    if_less,
    locals_like,
    splat,
    total,
    transpose,
    unchecked,
)

# Enough independent sums to hide the latency of a multiply-add.
_VECTORS = 8
_TILE = _VECTORS * LANES
SCRATCH_ROWS = 3 * _TILE


@inlined
def _turn(rows: Row, columns: Row, slices: int, back: bool) -> None:
    """Copy a tile from its rows to its columns, or back."""
    for v in range(_VECTORS):
        for j in range(slices):
            across, down = rows + (v * LANES * slices + j), columns + (j * LANES * _VECTORS + v)
            if back:
                transpose(down, _VECTORS, across, slices)
            else:
                transpose(across, slices, down, _VECTORS)


@inlined
def _sweep(
    own: Row, targets: Row, gram: Float32s, moving: Pointer, changes: Pointer, sizes: Pointer
) -> None:
    """Step in each column. Sum each row's squared steps and entries, weighted by curvature."""
    zero = splat(0.0)
    residuals = locals_like(zero, _VECTORS)
    for v in range(_VECTORS):
        changes[v] = sizes[v] = zero
    for j in range(len(gram)):
        curvature = gram[j, j]
        for v in range(_VECTORS):
            residuals[v] = targets[j * _VECTORS + v]
        for k in range(len(gram)):
            for v in range(_VECTORS):
                residuals[v] -= own[k * _VECTORS + v] * gram[j, k]
        # Where the other factor's column is zero, only a penalty can move this one.
        step = 1 / max(curvature, 1e-30)
        for v in range(_VECTORS):
            old = own[j * _VECTORS + v]
            new = old + residuals[v] * moving[v] * step
            own[j * _VECTORS + v] = new = if_less(new, zero, zero, new)
            changes[v] += (new - old) * (new - old) * curvature
            sizes[v] += new * new * curvature


@kernel
def descend(
    own: Float32s,
    targets: Float32s,
    gram: Float32s,
    sweeps: int,
    tolerance: float,
    scratch: Float32s,
) -> None:
    """Improve each row of `own` in place, until a sweep changes it by under `tolerance` of it.

    `gram` has no padding. A row's result does not depend on the other rows.
    """
    slices, zero = own.shape[1] // LANES, splat(0.0)
    rows = as_row(unchecked(scratch))
    columns, goals = rows + _TILE * slices, rows + 2 * _TILE * slices
    moving = locals_like(zero, _VECTORS)
    changes, sizes = locals_like(zero, _VECTORS), locals_like(zero, _VECTORS)
    for first in range(0, len(own), _TILE):
        count = min(_TILE, len(own) - first) * slices
        own_rows = as_row(unchecked(own)) + first * slices
        target_rows = as_row(unchecked(targets)) + first * slices
        # By way of the scratch rows, since the last tile may be short.
        for source, turned in ((own_rows, columns), (target_rows, goals)):
            for at in range(_TILE * slices):
                rows[at] = source[at] if at < count else zero
            _turn(rows, turned, slices, False)
        for v in range(_VECTORS):
            moving[v] = splat(1.0)
        for _ in range(sweeps):
            _sweep(columns, goals, gram, moving, changes, sizes)
            still_moving = zero
            for v in range(_VECTORS):
                moving[v] = if_less(sizes[v] * (tolerance * tolerance), changes[v], moving[v], zero)
                still_moving += moving[v]
            if total(still_moving) == 0:
                break
        _turn(rows, columns, slices, True)
        for at in range(count):
            own_rows[at] = rows[at]
