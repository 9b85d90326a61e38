"""What a model remembers of its training."""

from typing import TypedDict


class Epoch(TypedDict):
    """One entry of `WordVectors.history`."""

    epoch: int
    """Counted from 1."""
    loss: float
    """The mean over the examples, in nats."""
    tokens: int
    """Those trained on: not dropped by subsampling, and not left without context."""
    examples: int
