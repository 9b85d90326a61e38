"""From sentences to word ids, in the order in which the words first appear."""

from array import array
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from numbers import Integral
from typing import Any

import numpy as np

from lexloom.arrays import Int32s, Int64s
from lexloom.corpus.chunks import Chunks
from lexloom.errors import InputError
from lexloom.kernels.interning import expand
from lexloom.text.types import PADDING, Word

END = object()
# What closes a sentence, what stands for any word too rare to keep, and the first word.
END_ID, RARE_ID, FIRST_ID = 0, 1, 2


class Encoder:
    def __init__(self, split: Callable[[str], list[str]]) -> None:
        self._split = split
        self._ids: dict[object, int] = defaultdict(count(FIRST_ID).__next__, {END: END_ID})
        # Chunk c stands for _chunk_words[_chunk_starts[c]:_chunk_starts[c + 1]]; the first is "\n".
        self._chunk_words, self._chunk_starts = array("i", [END_ID]), array("q", [0, 1])

    @property
    def size(self) -> int:
        """The entries that it holds, to which its memory is proportional."""
        return max(len(self._ids), len(self._chunk_starts))

    def words(self) -> list[Word]:
        """The words so far, the one with FIRST_ID first."""
        words: list[Any] = list(self._ids)[1:]
        kinds = set(map(type, words))
        for plain, family in (str, str), (int, Integral):
            if all(issubclass(kind, family) for kind in kinds):
                return list(map(plain, words))
        names = " and ".join(sorted(kind.__name__ for kind in kinds))
        raise InputError(f"Tokens must be all strings or all integers, not of type {names}.")

    def encode_chunks(self, chunks: Chunks) -> Int32s:
        """Encode text with one sentence a line. Only chunks not seen before are tokenised."""
        word_ids, words, ends = self._ids, self._chunk_words, self._chunk_starts
        for found in map(self._split, chunks.new):
            for word in found:
                words.append(word_ids[word])
            ends.append(len(words))
        starts, values = np.asarray(self._chunk_starts), np.asarray(self._chunk_words)
        ids = np.empty(len(chunks.ids) * 9 // 8, np.int32)
        while (size := expand(chunks.ids, starts, values, ids)) > len(ids):
            ids = np.empty(size, np.int32)
        return ids[:size]

    def encode_tokens(self, tokens: list[object]) -> Int32s:
        """Encode tokens as they are, with END after each sentence."""
        try:
            return np.fromiter(map(self._ids.__getitem__, tokens), np.int32, len(tokens))
        except TypeError as error:
            raise InputError(
                f"A token must be a string, but the corpus holds an {error}."
            ) from error

    def encode_numbers(self, numbers: Int64s) -> Int32s:
        """Encode integer tokens, with PADDING after each sentence. Each is looked up once."""
        least = int(numbers.min())
        if int(numbers.max()) - least < 4 * len(numbers):  # dense ids need no sorting
            is_used = np.bincount(numbers - least) > 0
            distinct, places = (
                np.flatnonzero(is_used) + least,
                (is_used.cumsum() - 1)[numbers - least],
            )
        else:
            distinct, places = np.unique(numbers, return_inverse=True)
        ids = self.encode_tokens([END if n == PADDING else n for n in distinct.tolist()])
        return np.asarray(ids[places])
