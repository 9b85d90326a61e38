"""What a trained model holds."""

from dataclasses import KW_ONLY, dataclass, field
from itertools import count
from numbers import Integral
from typing import Any, Literal, NotRequired, TypedDict

import numpy as np

from lexloom.arrays import Float32s, Int64s
from lexloom.corpus.account import Account
from lexloom.errors import InputError
from lexloom.text.phrases import Phrases
from lexloom.vectors.subwords import Subwords

Format = Literal["word2vec-text", "word2vec-binary", "glove", "projector"]


class Measures(TypedDict):
    """Of a pass over some text."""

    loss: float
    """The mean over the examples, in nats, with any word weights."""
    tokens: int
    """Those trained on: not dropped by subsampling, and not left without context."""
    examples: int
    accuracy: NotRequired[float]
    """The share of the examples whose word has the highest score."""
    plain_loss: NotRequired[float]
    """Without the word weights, if there are any."""
    plain_accuracy: NotRequired[float]


class Epoch(Measures):
    """One entry of a model's history."""

    epoch: int
    """Counted from 1."""
    held_out_loss: NotRequired[float]
    held_out_tokens: NotRequired[int]
    held_out_examples: NotRequired[int]
    held_out_accuracy: NotRequired[float]
    held_out_plain_loss: NotRequired[float]
    held_out_plain_accuracy: NotRequired[float]


@dataclass(eq=False, repr=False)
class Model:
    """The data of `WordVectors`. Each table has a row for each word."""

    index_to_key: list[Any]
    """The words, by falling frequency. They are all strings or all integers."""
    vectors: Float32s
    """What the queries use."""
    _: KW_ONLY
    input_vectors: Float32s | None = None
    output_vectors: Float32s | None = None
    layers: dict[str, Float32s] = field(default_factory=dict)
    """Any other parameters, in whatever shapes they have."""
    counts: Int64s | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    """The method and every option of the training, with defaults filled in."""
    history: list[Epoch] = field(default_factory=list)
    account: Account | None = None
    subwords: Subwords | None = None
    phrases: Phrases = field(default_factory=Phrases)
    key_to_index: dict[Any, int] = field(init=False)

    @property
    def parameter_count(self) -> int:
        """How many numbers were learnt."""
        inputs = self.subwords.vectors if self.subwords else self.input_vectors
        arrays = [inputs, self.output_vectors, *self.layers.values()]
        return sum(array.size for array in arrays if array is not None) or self.vectors.size

    @property
    def kept_epoch(self) -> Epoch | None:
        """The record of the epoch whose parameters these are."""
        if self.settings.get("patience"):
            return min(self.history, key=lambda record: record["held_out_loss"])
        return self.history[-1] if self.history else None

    def __post_init__(self) -> None:
        self.index_to_key, self.vectors = (
            list(self.index_to_key),
            np.asarray(self.vectors, np.float32),
        )
        kinds = set(map(type, self.index_to_key))
        if kinds and all(issubclass(kind, Integral) for kind in kinds):
            self.index_to_key = list(map(int, self.index_to_key))
        elif not all(issubclass(kind, str) for kind in kinds):
            raise InputError("The words of a model must be all strings or all integers.")
        self.key_to_index = dict(zip(self.index_to_key, count(), strict=False))
        arrays = (self.vectors, self.input_vectors, self.output_vectors, self.counts)
        rows = {array.shape[:1] for array in arrays if array is not None}
        if (
            self.vectors.ndim != 2
            or len(rows | {(len(self.key_to_index),), (len(self.index_to_key),)}) > 1
        ):
            raise InputError("A model needs distinct words, and one row of each array for each.")
