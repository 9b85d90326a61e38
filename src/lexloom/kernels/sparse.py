"""Passes over the non-zeros of some rows of a matrix, against a factor with padded rows.

`starts`, `columns` and `values` are those of the CSR format. The last two go on for LANES entries
past the last row, so that non-zeros can always be read a group at a time.
"""

from lexloom.arrays import Float32s, Int32s, Int64s
from lexloom.kernels import multiplicative
from lexloom.kernels.jit import inlined, kernel
from lexloom.kernels.logistic import logarithm
from lexloom.kernels.multiplicative import TINY, Terms
from lexloom.kernels.simd import (
    LANES,
    Pointer,
    Row,
    Vector,
    as_row,
    if_less,
    lane_numbers,
    load_from,
    locals_like,
    splat,
    splat_from,
    stack_row,
    total,
    totals,
    unchecked,
)

_GROUP = 8
_stepped = inlined(multiplicative.stepped)
_extrapolated = inlined(multiplicative.extrapolated)
_best_scale = inlined(multiplicative.best_scale)


@inlined
def _gather(
    at: int, end: int, columns: Int32s, values: Float32s, other: Row, slices: int, rows: Pointer
) -> Vector:
    """The values of a group of non-zeros, with 0 past `end`. `rows` gets their rows of `other`."""
    for n in range(_GROUP):
        rows[n] = other + unchecked(columns)[at + n] * slices
    group = load_from(as_row(unchecked(values)), at)
    return if_less(lane_numbers(), splat(min(end - at, _GROUP)), group, splat(0.0))


@inlined
def _add_weighted(rows: Pointer, weights: Vector, sums: Row, slices: int) -> None:
    stored, weight = as_row(locals_like(weights, 1)), locals_like(weights, _GROUP)
    stored[0] = weights
    for n in range(_GROUP):
        weight[n] = splat_from(stored, n)
    for j in range(slices):
        added = rows[0][j] * weight[0]
        for n in range(1, _GROUP):
            added += rows[n][j] * weight[n]
        sums[j] += added


@inlined
def _dot_products(own: Row, rows: Pointer, slices: int) -> Vector:
    products = locals_like(splat(0.0), _GROUP)
    for n in range(_GROUP):
        products[n] = own[0] * rows[n][0]
    for j in range(1, slices):
        for n in range(_GROUP):
            products[n] += own[j] * rows[n][j]
    return totals(products, _GROUP)


@kernel
def multiply(
    starts: Int64s, columns: Int32s, values: Float32s, other: Float32s, out: Float32s
) -> None:
    """`out = rows @ other`."""
    slices, factor = other.shape[1] // LANES, as_row(unchecked(other))
    rows = locals_like(factor, _GROUP)
    for i in range(len(out)):
        sums, end = as_row(unchecked(out)) + i * slices, starts[i + 1]
        for j in range(slices):
            sums[j] = splat(0.0)
        for at in range(starts[i], end, _GROUP):
            _add_weighted(
                rows, _gather(at, end, columns, values, factor, slices, rows), sums, slices
            )


@kernel
def kl_steps(
    starts: Int64s,
    columns: Int32s,
    values: Float32s,
    own: Float32s,
    previous: Float32s,
    terms: Terms,
    first_step: int,
    steps: int,
    tolerance: float,
    measure: bool,
) -> float:
    """Step each row of `own`, until it changes by under `tolerance` of its total.

    `previous` holds the last step's result without momentum. If `measure` is set, this returns
    the sum of x ln(x / wh) before the steps.
    """
    slices, zero = own.shape[1] // LANES, splat(0.0)
    factor, costs = as_row(unchecked(terms.other)), as_row(unchecked(terms.costs))
    floors, rows = as_row(unchecked(terms.floors)), locals_like(factor, _GROUP)
    gains = stack_row(slices)
    loss = 0.0
    for i in range(len(own)):
        row, last = as_row(unchecked(own)) + i * slices, as_row(unchecked(previous)) + i * slices
        end, logs = starts[i + 1], zero
        for step in range(first_step, first_step + steps):
            for j in range(slices):
                gains[j] = zero
            for at in range(starts[i], end, _GROUP):
                group = _gather(at, end, columns, values, factor, slices, rows)
                ratios = group / (_dot_products(row, rows, slices) + TINY)
                _add_weighted(rows, ratios, gains, slices)
                if measure:
                    logs += group * logarithm(ratios)
            explained = cost = squares = change = zero
            for j in range(slices):
                explained += row[j] * gains[j]
            row_total = total(explained)  # the sum of x, less words that no topic has
            for j in range(slices):
                new = _stepped(row[j], gains[j], costs[j], terms.l2, row_total * terms.lift)
                change += abs(new - row[j]) * costs[j]
                last[j], row[j] = new, _extrapolated(new, last[j], step)
                cost, squares = cost + row[j] * costs[j], squares + row[j] * row[j]
            scale = _best_scale(row_total, total(cost), total(squares), terms.l2)
            for j in range(slices):
                row[j] = row[j] * scale + floors[j]
            if steps > 1 and total(change) <= tolerance * row_total:
                break
        if measure:
            loss += total(logs)
    return loss
