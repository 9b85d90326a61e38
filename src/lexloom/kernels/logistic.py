"""The logarithm, the exponential and the logistic loss on vectors."""

from lexloom.kernels.jit import inlined
from lexloom.kernels.simd import Vector, if_less, shift_to_exponent, splat, split_exponent

_LOG2_E, _LN_2 = 1.442695, 0.69314718
# Adding this rounds a float32 to a whole number, held in its lowest bits with the exponent's bias.
_ROUNDER = 1.5 * 2**23 + 127


@inlined
def logarithm(x: Vector) -> Vector:
    """ln(x) for x > 0, to float32's precision. It is finite at 0."""
    mantissa, exponent = split_exponent(x)
    s = (mantissa - 1.0) / (mantissa + 1.0)
    square = s * s
    return (((square * (2 / 7) + 2 / 5) * square + 2 / 3) * square + 2.0) * s + exponent * _LN_2


@inlined
def decay(x: Vector) -> Vector:
    """exp(-x) to four digits, for x >= 0. It levels off at 30, clear of slow subnormal numbers."""
    power = if_less(x, splat(30.0), x, splat(30.0)) * splat(-_LOG2_E)
    rounded = power + splat(_ROUNDER)
    rest = power - (rounded - splat(_ROUNDER))
    high, low = splat(0.05517) * rest + splat(0.24261), splat(0.69326) * rest + splat(0.99993)
    return shift_to_exponent(rounded) * (high * (rest * rest) + low)


@inlined
def error_and_loss(margin: Vector) -> tuple[Vector, Vector]:
    """sigmoid(-margin) and -ln sigmoid(margin). A margin is a score, negated for a noise word."""
    zero, one = splat(0.0), splat(1.0)
    tail = decay(abs(margin))
    log_ratio = splat(0.28947) + tail * (splat(-0.13606) + tail * splat(0.03216))
    log_ratio = splat(0.99949) + tail * (splat(-0.49191) + tail * log_ratio)  # ln(1 + tail) / tail
    error = if_less(margin, zero, one, tail) / (one + tail)
    return error, tail * log_ratio - if_less(margin, zero, margin, zero)
