"""Training on from earlier vectors, and putting old and new words into one model."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from lexloom.arrays import Bools, Float32s
from lexloom.errors import InputError
from lexloom.text.types import Word
from lexloom.vectors.derivation import from_tables
from lexloom.vectors.options import Method, Table
from lexloom.vectors.word_vectors import WordVectors

_METHODS = ("skipgram", "cbow")
_INHERITED = ("tokenizer", "punctuation")
# The length that training would give a vector. Others' vectors are trained at this scale.
_USUAL_LENGTH = 3.0
# Without an output table, this share of the training learns one while the old words stand still.
_WARM_UP = 0.3
# Defaults. The many epochs that suit a small text would pull old words toward its accidents.
_RATE, _EPOCHS = 0.025, 5


class HeadStart:
    def __init__(
        self, old: WordVectors, method: Method | None, freeze: bool | Iterable[Word]
    ) -> None:
        before = old.settings.get("method")
        self.old, self.method = old, method or (before if before in _METHODS else "skipgram")
        if self.method not in _METHODS:
            raise InputError("Only the methods 'skipgram' and 'cbow' train on from a 'start'.")
        if not len(old):
            raise InputError("The model to start from has no words.")
        self._outputs = old.output_vectors if before in (*_METHODS, None) else None
        has_tables = self._outputs is not None
        self._inputs = (
            old.vectors if old.input_vectors is None or not has_tables else old.input_vectors
        )
        self._table: Table = old.settings.get("table", "input") if has_tables else "input"
        lengths = np.linalg.norm(old.vectors[:10_000], axis=1)
        self._scale = 1 if has_tables else _USUAL_LENGTH / (float(np.median(lengths)) or 1)
        # What centring took from the old vectors, and must take from the new ones.
        self._offset = from_tables(self._inputs[:1], self._outputs, self._table)[0] - old.vectors[0]
        self._frozen = np.zeros(len(old), bool)
        if isinstance(freeze, bool | np.bool_):
            self._frozen[:] = freeze
        else:
            words = [freeze] if isinstance(freeze, str | int) else freeze
            self._frozen[list(map(old.get_index, words))] = True

    def options(self, given: dict[str, Any]) -> dict[str, Any]:
        """The given options, with the defaults that the old model implies."""
        settings = self.old.settings
        bound = {"vector_size": self.old.vector_size, "table": self._table, "center": False}
        sizes = self.old.subwords
        self._inherited = {
            "min_n": sizes.min_n if sizes else 0,
            "max_n": sizes.max_n if sizes else 0,
            "phrases": bool(self.old.phrases),
            "center": bool(settings.get("center")),
        }
        for name, value in (bound | self._inherited).items():
            if given.get(name) not in (None, value):
                raise InputError(
                    f"The model to start from decides {name!r}; leave that option out."
                )
        defaults = {name: x for name in _INHERITED if (x := settings.get(name)) != "custom"}
        defaults |= {"alpha": _RATE, "epochs": None if self._frozen.all() else _EPOCHS}
        chosen = {
            name: x for name, x in given.items() if x is not None and name not in self._inherited
        }
        return {**defaults, **chosen, **bound}

    def spellings(self) -> dict[Word, Word]:
        """From lower-cased words to the old model's commonest spelling, where it has no other."""
        old = self.old
        words = [word for word in reversed(old.index_to_key) if isinstance(word, str)]
        return {word.lower(): word for word in words if word.lower() not in old.key_to_index}

    def bind(self, words: list[Word]) -> None:
        """Take the vocabulary of the new text, which the methods below go by."""
        if isinstance(words[0], str) != isinstance(self.old.index_to_key[0], str):
            raise InputError(
                "The corpus and the model to start from must both have words, or integers."
            )
        self._words = words
        self._rows = np.array([self.old.key_to_index.get(word, -1) for word in words], np.int64)
        self._known = self._rows >= 0

    def fill(self, inputs: Float32s, outputs: Float32s) -> None:
        """Put what is known of the words into their tables."""
        for row in np.flatnonzero(~self._known).tolist() if self.old.subwords else ():
            if (
                self.old.subwords
                and (guess := self.old.subwords.vector(str(self._words[row]))) is not None
            ):
                inputs[row] = (guess + self._offset) * self._scale
        self._restore(inputs, outputs, self._known)

    def hold(self, inputs: Float32s, outputs: Float32s, progress: float) -> None:
        """Undo a round's changes to the words that must stand still so far into the training."""
        warming = self._outputs is None and progress < _WARM_UP
        self._restore(inputs, outputs, self._known & (self._frozen[self._rows] | warming))

    def essentials(self) -> list[Any]:
        """The arrays that tell this start from another."""
        return [self._inputs, self._frozen, self._rows]

    def joined(self, new: WordVectors) -> WordVectors:
        """The old words and the new. Old ones that were frozen or did not occur are unchanged."""
        old, rows, known = self.old, self._rows, self._known
        words = [*old.index_to_key, *(new.index_to_key[row] for row in np.flatnonzero(~known))]
        moved = ~(known & self._frozen[rows])
        rows = np.where(known, rows, len(old) + (~known).cumsum() - 1)
        counts = None
        if old.counts is not None and new.counts is not None:
            counts = np.pad(old.counts, (0, len(words) - len(old)))
            counts[rows] += new.counts
        order = np.arange(len(words)) if counts is None else np.argsort(-counts, kind="stable")

        def merged(before: Any, after: Any) -> Float32s:
            table = np.pad(before, [(0, len(words) - len(old)), (0, 0)])
            table[rows[moved]] = after[moved]
            return np.asarray(table[order])

        tables = self._outputs is not None
        return replace(
            new,
            index_to_key=[words[row] for row in order.tolist()],
            vectors=merged(old.vectors, new.vectors / self._scale - self._offset),
            input_vectors=merged(self._inputs, new.input_vectors) if tables else None,
            output_vectors=merged(self._outputs, new.output_vectors) if tables else None,
            counts=None if counts is None else counts[order],
            subwords=old.subwords,
            settings=new.settings | self._inherited | {"tokenizer": self._tokenizer(new)},
        )

    def _tokenizer(self, new: WordVectors) -> Any:
        """Texts are split as before, unless another way was chosen now."""
        before, now = self.old.settings.get("tokenizer"), new.settings["tokenizer"]
        return before if before is None or now == "custom" else now

    def _restore(self, inputs: Float32s, outputs: Float32s, which: Bools) -> None:
        inputs[which] = self._inputs[self._rows[which]] * self._scale
        if self._outputs is not None:
            outputs[which] = self._outputs[self._rows[which]]
