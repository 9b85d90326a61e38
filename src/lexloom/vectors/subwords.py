"""Vectors for words that are not in the vocabulary, from their character n-grams."""

from dataclasses import dataclass

import numpy as np

from lexloom.arrays import Float32s, Int32s, UInt32s

_FNV_START, _FNV_PRIME = 2166136261, 16777619
# fastText takes the bytes as signed.
_SIGNED = [byte if byte < 128 else byte | 0xFFFFFF00 for byte in range(256)]


@dataclass(frozen=True, eq=False)
class Subwords:
    min_n: int
    max_n: int
    vectors: Float32s
    offset: Float32s
    """What centring took from every vector."""
    hashes: UInt32s | None = None
    """Of the n-grams that occurred, in order. Without them, `vectors` are fastText's buckets."""
    rows: Int32s | None = None
    """For each hash. The n-grams that only one word has share that word's row."""

    def vector(self, word: str) -> Float32s | None:
        """The mean over the word's known n-grams, if it has any."""
        hashes = np.array(ngram_hashes(word, self.min_n, self.max_n), np.uint32)
        if self.hashes is None or self.rows is None:
            rows = hashes % len(self.vectors)
        else:
            places = self.hashes[:-1].searchsorted(hashes)
            rows = self.rows[places[self.hashes[places] == hashes]]
        if not len(rows):
            return None
        return np.asarray(self.vectors[rows].sum(axis=0) / len(rows) - self.offset)


def ngram_hashes(word: str, min_n: int, max_n: int) -> list[int]:
    """As in fastText: FNV-1a of each n-gram of the word between "<" and ">"."""
    characters = [character.encode(errors="surrogatepass") for character in f"<{word}>"]
    hashes = []
    for start in range(len(characters) - min_n + 1):
        digest, least = _FNV_START, min_n if 0 < start < len(characters) - 1 else max(min_n, 2)
        for n, character in enumerate(characters[start : start + max_n], 1):
            for byte in character:
                digest = (digest ^ _SIGNED[byte]) * _FNV_PRIME & 0xFFFFFFFF
            if n >= least:
                hashes.append(digest)
    return hashes
