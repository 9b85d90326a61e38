"""Finding a test's words in a model, as gensim does."""

from collections.abc import Iterable
from itertools import compress, count, islice
from typing import NamedTuple

import numpy as np

from lexloom.arrays import Int64s
from lexloom.rules import whole_number

UNKNOWN = -1
MOST_CANDIDATES = 300_000


class Lookup(NamedTuple):
    words: list[str]
    """The test's, in upper case if case is ignored."""
    indices: Int64s
    """The row of each one's most frequent spelling, or UNKNOWN."""
    spellings: dict[int, int]
    """From the row of any spelling of a test's word to that of the most frequent."""


def look_up(words: list[str], keys: list[str], restrict_vocab: int, fold_case: bool) -> Lookup:
    """Among the first `restrict_vocab` keys."""
    whole_number(1).check("restrict_vocab", restrict_vocab)

    def folded(some: Iterable[str]) -> Iterable[str]:
        some = map(str, some) if keys and isinstance(keys[0], int) else some
        return map(str.upper, some) if fold_case else some

    words = list(folded(words))
    first = dict.fromkeys(words, UNKNOWN)
    rows = list(compress(count(), map(first.__contains__, folded(islice(keys, restrict_vocab)))))
    found = list(zip(folded(map(keys.__getitem__, rows)), rows, strict=True))
    first.update(reversed(found))
    indices = np.fromiter(map(first.__getitem__, words), np.int64)
    return Lookup(words, indices, {row: first[word] for word, row in found})
