"""The arithmetic of a step for the KL loss. It serves NumPy arrays and kernels' vectors alike.

For a row w of one factor, against the other factor H, the loss has the gradient
`costs + l2 * w - gains`. `gains` is (x / wH) Hᵀ, and `costs` is H's sums plus the L1 penalty.
"""

from typing import Any, NamedTuple

from lexloom.arrays import Float32s

# Keeps 0 / 0 out. Two floors multiply to it, which is still a normal float32.
TINY, FLOOR = 1e-30, 1e-15


class Terms(NamedTuple):
    """What all rows of a step share."""

    other: Float32s
    costs: Float32s
    floors: Float32s
    """FLOOR for each topic, and 0 in the padding."""
    l2: float
    lift: float
    """The share of a row's total that one step may give to an entry that is nearly zero."""


def stepped(own: Any, gains: Any, costs: Any, l2: float, lift: Any) -> Any:
    """Lee and Seung's multiplicative step, plus a lift for the entries that should grow.

    Multiplying alone takes hundreds of steps to bring back an entry that has nearly vanished.
    """
    # With the penalty on both sides this is Newton's step for it, which does not oscillate.
    gains, costs = gains + own * l2, costs + own * (2 * l2)
    excess = gains - costs
    return (own * gains + (excess + abs(excess)) / (gains + TINY) * (lift * 0.5)) / costs


def extrapolated(new: Any, old: Any, step: int) -> Any:
    """Go on, with Nesterov's momentum, where the entries rose. Steps count from 0."""
    rise = new - old
    return new + (rise + abs(rise)) * (0.5 * step / (step + 3))


def best_scale(row_total: Any, cost: Any, squares: Any, l2: float) -> Any:
    """What to multiply a row by, given the sums of x, of w * costs and of w * w."""
    return (row_total + squares * l2) / (cost + squares * (2 * l2) + TINY)
