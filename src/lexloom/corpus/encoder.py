"""From sentences to word ids, in the order in which the words first appear."""

from array import array
from collections import defaultdict
from collections.abc import Callable
from itertools import accumulate, chain, count

import numpy as np

from lexloom.arrays import Int32s
from lexloom.corpus.chunks import ChunkInterner
from lexloom.errors import InputError
from lexloom.kernels.interning import expand

END, END_ID = object(), 0


class Encoder:
    """Numbers words from 1. END_ID closes a sentence."""

    def __init__(self, split: Callable[[str], list[str]]) -> None:
        self._split = split
        self._ids: dict[object, int] = defaultdict(count(END_ID + 1).__next__, {END: END_ID})
        self._chunks = ChunkInterner()
        # Chunk c stands for _chunk_words[_chunk_starts[c]:_chunk_starts[c + 1]]; the first is "\n".
        self._chunk_words, self._chunk_starts = array("i", [END_ID]), array("q", [0, 1])

    def words(self) -> list[str]:
        """The words so far, the one with id 1 first."""
        words = []
        for word in list(self._ids)[1:]:
            if not isinstance(word, str):
                raise InputError(f"A token must be a string, but the corpus holds {word!r:.40}.")
            words.append(str(word))
        return words

    def encode_lines(self, text: str) -> Int32s:
        """Encode text with one sentence a line. Only chunks not seen before are tokenised."""
        chunk_ids, new_chunks = self._chunks.intern(text)
        words = list(map(self._split, new_chunks))
        self._chunk_starts.extend(accumulate(map(len, words), initial=self._chunk_starts.pop()))
        self._chunk_words.extend(map(self._ids.__getitem__, chain.from_iterable(words)))
        starts, values = np.asarray(self._chunk_starts), np.asarray(self._chunk_words)
        ids = np.empty(len(chunk_ids) * 9 // 8, np.int32)
        while (size := expand(chunk_ids, starts, values, ids)) > len(ids):
            ids = np.empty(size, np.int32)
        return ids[:size]

    def encode_tokens(self, tokens: list[object]) -> Int32s:
        """Encode tokens as they are, with END after each sentence."""
        try:
            return np.fromiter(map(self._ids.__getitem__, tokens), np.int32, len(tokens))
        except TypeError as error:
            raise InputError(f"A token must be a string, but the corpus holds an {error}.") from error
