"""Adding up the counts of many segments exactly, without holding their rare words in memory.

A word is known by a hash of 64 bits. Each segment's hashes wait on a tape in order, so that the
counts can be added up for one range of hashes at a time.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexloom.arrays import Int32s, Int64s
from lexloom.corpus.documents import Documents
from lexloom.corpus.encoder import END_ID, FIRST_ID, RARE_ID
from lexloom.corpus.segments import Segment
from lexloom.corpus.tape import Place, Tape
from lexloom.errors import InputError
from lexloom.kernels.interning import hash_words
from lexloom.storage import pack_words, unpack_words
from lexloom.text.types import Word

_RANGE_BITS = 8
_BOUNDS = np.arange(-(1 << _RANGE_BITS - 1), 1 << _RANGE_BITS - 1) << 64 - _RANGE_BITS


@dataclass(frozen=True)
class Counted:
    """A text in the ids of one vocabulary, from which rare words may be gone already."""

    words: list[Word]
    """In the order of their first appearance."""
    counts: Int64s
    """For each id, END_ID and RARE_ID too."""
    pieces: Callable[[], Iterator[Int32s]]
    documents: Documents
    pretokenized: bool
    rare_words: int = 0
    """How many RARE_ID stands for."""


class _Filed(NamedTuple):
    words: Place
    hashes: Place
    """In order, as are the counts and the ids."""
    counts: Place
    ids: Place
    ranges: Int64s
    pieces: list[Place]


class Ledger:
    def __init__(self) -> None:
        self._tape, self._filed, self._documents = Tape(), list[_Filed](), Documents()
        self._totals, self._pretokenized = np.zeros(FIRST_ID, np.int64), True
        self._kinds = set[type]()

    def add(self, segment: Segment) -> None:
        self._kinds |= set(map(type, segment.words[:1]))
        if len(self._kinds) > 1:
            raise InputError("Tokens must be all strings or all integers, not some of each.")
        hashes, counts, write = _hashes(segment.words), segment.counts[FIRST_ID:], self._tape.append
        order = hashes.argsort()
        self._filed.append(
            _Filed(
                write(pack_words(segment.words)),
                write(hashes[order]),
                write(counts[order]),
                write(order),
                np.append(hashes[order].searchsorted(_BOUNDS), len(order)),
                list(map(write, segment.pieces)),
            )
        )
        self._totals += segment.counts[END_ID], counts.sum()
        self._documents.extend(segment.documents)
        self._pretokenized &= segment.pretokenized

    def counted(self, min_count: int, known: Sequence[Word]) -> Counted:
        """With the words that occur so often, or that are known."""
        wanted = np.sort(_hashes(known))
        ranges = [self._add_up(number, min_count, wanted) for number in range(len(_BOUNDS))]
        kept, kept_counts, distinct = map(np.concatenate, zip(*ranges, strict=True))
        ids, words, mappings = np.zeros(len(kept), np.int32), list[Word](), []
        for filed in self._filed:
            places = np.empty(filed.ids.size, np.int64)
            places[self._tape.read(filed.ids)] = _places(self._tape.read(filed.hashes), kept)
            present = np.flatnonzero(places >= 0)
            new = present[ids[places[present]] == 0]
            ids[places[new]] = FIRST_ID + len(words) + np.arange(len(new))
            words += map(unpack_words(self._tape.read(filed.words)).__getitem__, new.tolist())
            mapping = np.full(FIRST_ID + len(places), RARE_ID, np.int32)
            mapping[END_ID], mapping[FIRST_ID + present] = END_ID, ids[places[present]]
            mappings.append(self._tape.append(mapping))
        counts = np.zeros(FIRST_ID + len(words), np.int64)
        counts[:FIRST_ID], counts[ids] = self._totals - [0, kept_counts.sum()], kept_counts
        pieces, rare_words = partial(self._pieces, mappings), int(distinct.sum()) - len(words)
        return Counted(words, counts, pieces, self._documents, self._pretokenized, rare_words)

    def _add_up(self, number: int, min_count: int, wanted: Int64s) -> tuple[NDArray[Any], ...]:
        """Of one range: the hashes to keep, their counts, and how many there were."""
        hashes, counts = (
            np.concatenate(
                [
                    self._tape.read(getattr(f, name), *f.ranges[number : number + 2])
                    for f in self._filed
                ]
            )
            for name in ("hashes", "counts")
        )
        distinct, inverse = np.unique(hashes, return_inverse=True)
        sums = np.bincount(inverse, counts).astype(np.int64)
        kept = (sums >= min_count) | (_places(distinct, wanted) >= 0)
        return distinct[kept], sums[kept], np.array([len(distinct)])

    def _pieces(self, mappings: list[Place]) -> Iterator[Int32s]:
        for filed, place in zip(self._filed, mappings, strict=True):
            mapping = self._tape.read(place)
            yield from (mapping.take(self._tape.read(piece)) for piece in filed.pieces)


def _hashes(words: Sequence[Word]) -> Int64s:
    texts = list(map(str, words))
    characters = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), np.uint32)
    hashes = np.empty(len(texts), np.int64)
    hash_words(characters, np.fromiter(map(len, texts), np.int64, len(texts)), hashes)
    return hashes


def _places(hashes: Int64s, among: Int64s) -> Int64s:
    """Where each is among some that are in order, or -1."""
    if not len(among):
        return np.full(len(hashes), -1)
    places = among.searchsorted(hashes).clip(max=len(among) - 1)
    return np.where(among[places] == hashes, places, -1)
