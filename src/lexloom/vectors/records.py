"""What a trained model holds."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypedDict

import numpy as np

from lexloom.arrays import Float32s, Int64s
from lexloom.corpus.account import Account
from lexloom.errors import InputError


class Epoch(TypedDict):
    """One entry of a model's history."""

    epoch: int
    """Counted from 1."""
    loss: float
    """The mean over the examples, in nats."""
    tokens: int
    """Those trained on: not dropped by subsampling, and not left without context."""
    examples: int


@dataclass(eq=False, repr=False)
class Model:
    """The data of `WordVectors`. Each array has a row for each word."""

    index_to_key: list[str]
    """The words, by falling frequency."""
    vectors: Float32s
    """What the queries use."""
    _: KW_ONLY
    input_vectors: Float32s | None = None
    output_vectors: Float32s | None = None
    counts: Int64s | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    """The method and every option of the training, with defaults filled in."""
    history: list[Epoch] = field(default_factory=list)
    account: Account | None = None
    key_to_index: dict[str, int] = field(init=False)

    def __post_init__(self) -> None:
        self.index_to_key, self.vectors = (
            list(self.index_to_key),
            np.asarray(self.vectors, np.float32),
        )
        if not all(isinstance(word, str) for word in self.index_to_key):
            raise InputError("The words of a model must be strings.")
        self.key_to_index = {word: index for index, word in enumerate(self.index_to_key)}
        arrays = (self.vectors, self.input_vectors, self.output_vectors, self.counts)
        rows = {array.shape[:1] for array in arrays if array is not None}
        if (
            self.vectors.ndim != 2
            or len(rows | {(len(self.key_to_index),), (len(self.index_to_key),)}) > 1
        ):
            raise InputError("A model needs distinct words, and one row of each array for each.")
