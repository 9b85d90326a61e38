"""Where a corpus's documents end, and how many of them hold each word."""

from array import array
from collections.abc import Iterable

import numpy as np

from lexloom.arrays import Int32s, Int64s
from lexloom.corpus.encoder import END_ID
from lexloom.kernels.counting import count_documents


class Documents:
    def __init__(self) -> None:
        self.sentences = 0
        """The sentence ends that the reader has passed, those of empty sentences too."""
        self.ends, self.units = array("q"), set[str]()

    def close(self, unit: str) -> None:
        self.ends.append(self.sentences)
        self.units.add(unit)

    def extend(self, later: "Documents") -> None:
        self.ends.extend(self.sentences + end for end in later.ends)
        self.sentences += later.sentences
        self.units |= later.units

    def counts(self, pieces: Iterable[Int32s], size: int) -> Int64s:
        """For each of an `Encoder`'s ids. All are 0 if no document was marked."""
        counts, latest, passed = np.zeros(size, np.int64), np.full(size, -1, np.int64), 0
        for piece in filter(len, pieces if self.ends else []):
            sentences = passed + np.cumsum(piece == END_ID)
            count_documents(piece, np.searchsorted(self.ends, sentences, "right"), latest, counts)
            passed = sentences[-1]
        return counts
