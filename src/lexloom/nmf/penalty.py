"""The L1 and L2 penalties on a factor."""

from typing import NamedTuple

import numpy as np

from lexloom.arrays import Float32s

# More would overflow float32, and this already leaves nothing of a factor.
_STRONGEST = 1e20


class Penalty(NamedTuple):
    """Adds l1 Σ w + ½ l2 Σ w² to the loss."""

    l1: float = 0.0
    l2: float = 0.0

    def on(self, factor: Float32s) -> float:
        if not any(self):
            return 0.0
        return float((factor * (self.l1 + self.l2 / 2 * factor)).sum())

    def rescaled(self, factor_exponent: int, loss_exponent: int) -> "Penalty":
        """The same penalty, for a factor and a loss that are divided by these powers of two."""
        with np.errstate(over="ignore"):
            both = np.ldexp(self, np.array([1, 2]) * factor_exponent - loss_exponent)
        return Penalty(*np.minimum(both, _STRONGEST).tolist())


NO_PENALTY = Penalty()
Penalties = tuple[Penalty, Penalty]
