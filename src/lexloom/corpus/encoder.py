"""From sentences to word ids, in the order in which the words first appear."""

from array import array
from collections import defaultdict
from collections.abc import Callable
from itertools import count

import numpy as np

from lexloom.arrays import Int32s
from lexloom.corpus.chunks import Chunks
from lexloom.errors import InputError
from lexloom.kernels.interning import expand

END, END_ID = object(), 0


class Encoder:
    """Numbers words from 1. END_ID closes a sentence."""

    def __init__(self, split: Callable[[str], list[str]]) -> None:
        self._split = split
        self._ids: dict[object, int] = defaultdict(count(END_ID + 1).__next__, {END: END_ID})
        # Chunk c stands for _chunk_words[_chunk_starts[c]:_chunk_starts[c + 1]]; the first is "\n".
        self._chunk_words, self._chunk_starts = array("i", [END_ID]), array("q", [0, 1])

    def words(self) -> list[str]:
        """The words so far, the one with id 1 first."""
        words = list(self._ids)[1:]
        for kind in set(map(type, words)):
            if not issubclass(kind, str):
                raise InputError(f"A token must be a string, not of type {kind.__name__}.")
        return list(map(str, words))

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
