"""A Numba type for LANES floats at once, which LLVM maps to AVX, SSE or NEON registers.

Inside a kernel a `Vector` takes `abs`, unary minus, and `+ - * /` with another one or with a number
on its right. A `Row` is memory seen as vectors: `row[j]` loads or stores the j-th. Only portable
LLVM instructions are emitted, and no alignment is assumed.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import config, types
from numba.core import cgutils, codegen
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

_FEATURES = codegen.get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
# Sixteen only where one register holds them: split in two, the kernels run out of registers.
LANES = 16 if "+avx512f" in _FEATURES else 8

_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_FLOATS, _INTS = ir.VectorType(_FLOAT, LANES), ir.VectorType(_INT, LANES)
# Lets a product and a sum fuse where the processor can, and changes nothing else.
_FUSE = ["contract"]
_ROOT_OF_HALF = 0x3F3504F3  # its bits as a float32
# Distances between groups of four lanes. On x86 a shuffle is slower across groups than within.
_QUARTETS = (4, 8)[: LANES // 8]

# For annotations in kernels. Python never holds such values, so they have no static types.
Vector: TypeAlias = Any
Row: TypeAlias = Any
Pointer: TypeAlias = Any

Typed = tuple[Any, Callable[..., Any]]
Patterns = tuple[list[int], list[int]]


def padded(size: int) -> int:
    """The least number of floats, in whole vectors, that holds `size`."""
    return size + -size % LANES


class _Opaque(types.Type):
    """A Numba type that stands for one LLVM type."""


_VECTOR, _ROW = _Opaque("Vector"), _Opaque("Row")
_PLAIN_NUMBERS = {types.Integer: types.intp, types.Float: types.float32}


@register_model(_Opaque)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Opaque) -> None:
        super().__init__(manager, kind, _FLOATS if kind == _VECTOR else _FLOATS.as_pointer())


def _lower(function: Any, signature: Any, emit: Callable[..., Any]) -> None:
    """Teach Numba one signature of a Python operator, at less compile time than `overload`."""

    def result_type(*given: Any) -> Any:
        plain = tuple(_PLAIN_NUMBERS.get(type(types.unliteral(kind)), kind) for kind in given)
        return signature if plain == signature.args else None

    typers = {
        1: lambda a: result_type(a),
        2: lambda a, b: result_type(a, b),
        3: lambda a, b, c: result_type(a, b, c),
    }
    type_callable(function)(lambda _: typers[len(signature.args)])
    lower_builtin(function, *signature.args)(_emitting(signature, emit)[1])


def _emitting(signature: Any, emit: Callable[..., Any]) -> Typed:
    return signature, lambda _context, builder, _signature, values: emit(builder, *values)


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _shuffle(builder: Any, a: Any, b: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(a, b, _INTS(lanes))


def _broadcast(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_FLOATS(ir.Undefined), number, _INT(0))
    return _shuffle(builder, first, first, [0] * LANES)


def _float_at(builder: Any, row: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(row, _FLOAT.as_pointer()), [index])


def _load(builder: Any, row: Any, index: Any) -> Any:
    return builder.load(builder.gep(row, [index]), align=4)


def _store(builder: Any, row: Any, index: Any, vector: Any) -> None:
    builder.store(vector, builder.gep(row, [index]), align=4)


def _arithmetic(name: str) -> Callable[..., Any]:
    def emit(builder: Any, *values: Any) -> Any:
        vectors = [_broadcast(builder, v) if v.type == _FLOAT else v for v in values]
        return getattr(builder, name)(*vectors, flags=_FUSE)

    return emit


for _name, _operators in {
    "fadd": (operator.add, operator.iadd),
    "fsub": (operator.sub, operator.isub),
    "fmul": (operator.mul, operator.imul),
    "fdiv": (operator.truediv,),
}.items():
    for _operator in _operators:
        for _right in (_VECTOR, types.float32):
            _lower(_operator, _VECTOR(_VECTOR, _right), _arithmetic(_name))
_lower(operator.neg, _VECTOR(_VECTOR), _arithmetic("fneg"))
_lower(
    abs, _VECTOR(_VECTOR), lambda builder, a: _call(builder, f"llvm.fabs.v{LANES}f32", _FLOATS, a)
)
_lower(operator.getitem, _VECTOR(_ROW, types.intp), _load)
_lower(operator.setitem, types.none(_ROW, types.intp, _VECTOR), _store)
_lower(operator.add, _ROW(_ROW, types.intp), lambda builder, row, step: builder.gep(row, [step]))


@intrinsic
def unchecked(_typing: Any, array: Any) -> Typed:
    """A contiguous array as a bare pointer, whose indexing does not test for negative numbers."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return context.make_array(array)(context, builder, values[0]).data

    return types.CPointer(array.dtype)(array), emit


@intrinsic
def as_row(_typing: Any, floats: Any) -> Typed:
    """A pointer to float32 or to vectors, as a `Row`. `row + n` lies n vectors further on."""
    return _emitting(_ROW(floats), lambda builder, at: builder.bitcast(at, _FLOATS.as_pointer()))


@intrinsic(prefer_literal=True)
def locals_like(_typing: Any, example: Any, count: Any) -> Typed:
    """`count` unset variables to index. They live in registers once their loops unroll."""
    kind = types.unliteral(example)

    def emit(context: Any, builder: Any, _signature: Any, _values: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(kind), count.literal_value)

    return types.CPointer(kind)(example, count), emit


@intrinsic
def stack_row(_typing: Any, slices: Any) -> Typed:
    """A short row of unset vectors, which lasts until the kernel returns."""
    return _emitting(_ROW(types.intp), lambda builder, count: builder.alloca(_FLOATS, count))


@intrinsic
def splat(_typing: Any, number: Any) -> Typed:
    """A number in every lane."""
    return _emitting(_VECTOR(types.float32), _broadcast)


@intrinsic
def lane_numbers(_typing: Any) -> Typed:
    """The vector 0, 1, 2 and so on."""
    return _emitting(_VECTOR(), lambda _: _FLOATS([float(n) for n in range(LANES)]))


@intrinsic
def splat_from(_typing: Any, row: Any, index: Any) -> Typed:
    """One float of a row, in every lane."""

    def emit(builder: Any, vectors: Any, at: Any) -> Any:
        return _broadcast(builder, builder.load(_float_at(builder, vectors, at)))

    return _emitting(_VECTOR(_ROW, types.intp), emit)


@intrinsic
def load_from(_typing: Any, row: Any, index: Any) -> Typed:
    """The vector that starts at any float of a row."""

    def emit(builder: Any, vectors: Any, at: Any) -> Any:
        return builder.load(builder.bitcast(_float_at(builder, vectors, at), vectors.type), align=4)

    return _emitting(_VECTOR(_ROW, types.intp), emit)


@intrinsic
def total(_typing: Any, vector: Any) -> Typed:
    """The sum of a vector's lanes."""

    def emit(builder: Any, value: Any) -> Any:
        for distance in (*_QUARTETS, 2, 1):
            partners = _shuffle(builder, value, value, [k ^ distance for k in range(LANES)])
            value = builder.fadd(value, partners)
        return builder.extract_element(value, _INT(0))

    return _emitting(types.float32(_VECTOR), emit)


@intrinsic
def if_less(_typing: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Typed:
    """Lane by lane, `then if a < b else otherwise`."""

    def emit(builder: Any, left: Any, right: Any, *choices: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", left, right), *choices)

    return _emitting(_VECTOR(_VECTOR, _VECTOR, _VECTOR, _VECTOR), emit)


@intrinsic
def shift_to_exponent(_typing: Any, vector: Any) -> Typed:
    """Move each lane's lowest bits into its exponent field, which raises two to their power."""

    def emit(builder: Any, value: Any) -> Any:
        return builder.bitcast(
            builder.shl(builder.bitcast(value, _INTS), _INTS([23] * LANES)), _FLOATS
        )

    return _emitting(_VECTOR(_VECTOR), emit)


@intrinsic
def split_exponent(_typing: Any, vector: Any) -> Typed:
    """For positive lanes, m and a whole e such that lane = m * 2**e, with m within √2 of 1."""

    def emit(builder: Any, value: Any) -> Any:
        bits, shift = builder.bitcast(value, _INTS), _INTS([23] * LANES)
        exponent = builder.ashr(builder.sub(bits, _INTS([_ROOT_OF_HALF] * LANES)), shift)
        mantissa = builder.bitcast(builder.sub(bits, builder.shl(exponent, shift)), _FLOATS)
        return cgutils.pack_array(builder, [mantissa, builder.sitofp(exponent, _FLOATS)])

    return _emitting(types.UniTuple(_VECTOR, 2)(_VECTOR), emit)


def _shuffle_pairs(builder: Any, vectors: list[Any], patterns: Patterns) -> list[list[Any]]:
    """Two shuffles of the first two vectors, two of the next two, and so on."""
    pairs = zip(vectors[::2], vectors[1::2], strict=True)
    return [[_shuffle(builder, a, b, lanes) for lanes in patterns] for a, b in pairs]


def _in_each_quartet(*lanes: int) -> list[int]:
    """A shuffle of two quartets, whose lanes are numbered 0 to 7, repeated along two vectors."""
    return [start + k % 4 + k // 4 * LANES for start in range(0, LANES, 4) for k in lanes]


def _blending(distance: int) -> Patterns:
    """Each lane and its partner at that distance, from the two vectors in turn."""
    own = [k + LANES * bool(k & distance) for k in range(LANES)]
    return own, [k ^ distance for k in own]


def _swapping(distance: int) -> Patterns:
    """Trade the first vector's upper lanes for the second's lower ones, at that distance."""
    lower = [k + (LANES - distance) * bool(k & distance) for k in range(LANES)]
    return lower, [k + distance for k in lower]


_WITHIN_QUARTETS = (
    (_in_each_quartet(0, 4, 1, 5), _in_each_quartet(2, 6, 3, 7)),
    (_in_each_quartet(0, 1, 4, 5), _in_each_quartet(2, 3, 6, 7)),
)


@intrinsic(prefer_literal=True)
def totals(_typing: Any, vectors: Any, count: Any) -> Typed:
    """A vector whose lane k is the sum of `vectors[k]`, for k < count, and zero beyond."""

    def emit(builder: Any, pointer: Any, _count: Any) -> Any:
        level = [builder.load(builder.gep(pointer, [_INT(k)])) for k in range(count.literal_value)]
        level += [_FLOATS(None)] * (LANES - len(level))
        for patterns in (*_WITHIN_QUARTETS, *map(_blending, _QUARTETS)):
            level = [builder.fadd(*pair) for pair in _shuffle_pairs(builder, level, patterns)]
        return level[0]

    return _emitting(_VECTOR(vectors, count), emit)


@intrinsic
def transpose(_typing: Any, source: Any, source_step: Any, target: Any, target_step: Any) -> Typed:
    """Copy LANES vectors, a step apart, so that lane j of vector k becomes lane k of vector j."""

    def emit(builder: Any, origin: Any, origin_step: Any, goal: Any, goal_step: Any) -> None:
        def times(step: Any, k: int) -> Any:
            return builder.mul(step, step.type(k))

        level = [_load(builder, origin, times(origin_step, k)) for k in range(LANES)]
        for patterns in (*_WITHIN_QUARTETS, *map(_swapping, _QUARTETS)):
            firsts, seconds = zip(*_shuffle_pairs(builder, level, patterns), strict=True)
            level = [*firsts, *seconds]
        for k, vector in enumerate(level):
            _store(builder, goal, times(goal_step, k - k % 4 + (0, 2, 1, 3)[k % 4]), vector)

    return _emitting(types.none(_ROW, types.intp, _ROW, types.intp), emit)


@intrinsic
def prefetch(_typing: Any, row: Any) -> Typed:
    """Start fetching the cache line at `row`. Any address is safe."""

    def emit(builder: Any, address: Any) -> None:
        for_reading, keep_close, data = _INT(0), _INT(3), _INT(1)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, for_reading, keep_close, data)

    return _emitting(types.none(_ROW), emit)


@intrinsic
def load_int64(_typing: Any, bytes_: Any, offset: Any) -> Typed:
    """Eight bytes from any offset, as one number in the processor's byte order."""

    def emit(builder: Any, base: Any, at: Any) -> Any:
        address = builder.bitcast(builder.gep(base, [at]), ir.IntType(64).as_pointer())
        return builder.load(address, align=1)

    return _emitting(types.int64(bytes_, types.intp), emit)


@intrinsic
def trailing_zeros(_typing: Any, number: Any) -> Typed:
    """How many bits lie under the lowest one that is set."""
    return _emitting(
        types.int64(types.uint64), lambda builder, n: builder.cttz(n, cgutils.false_bit)
    )
