"""Finding pairs of words that belong together, by their NPMI, and joining them in a text."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, pairwise

import numpy as np

from lexloom.arrays import Int64s
from lexloom.corpus.encoder import FIRST_ID
from lexloom.corpus.ledger import Counted
from lexloom.corpus.segments import count_ids
from lexloom.corpus.tape import Pieces
from lexloom.errors import InputError
from lexloom.kernels.pairs import frequent_followers, gather_followers, join_pairs
from lexloom.text.english import FUNCTION_WORDS
from lexloom.text.phrases import Pair, Phrases, joined

# Each pass joins two tokens, so two passes make phrases of up to four words.
_PASSES = 2
# A larger text is gone through once for each so many tokens.
_FOLLOWERS_AT_ONCE = 1 << 26


def learn_phrases(counted: Counted, min_count: int, threshold: float) -> tuple[Counted, Phrases]:
    """The text with its phrases joined, and the phrases."""
    if counted.words and not isinstance(counted.words[0], str):
        raise InputError("Phrases are made of words, not of integers; leave out 'phrases'.")
    passes: list[dict[Pair, float]] = []
    while len(passes) < _PASSES and (pairs := dict(_pairs(counted, max(min_count, 2), threshold))):
        counted = _join(counted, pairs)
        passes.append(pairs)
    return counted, Phrases(passes)


def join_phrases(counted: Counted, phrases: Phrases) -> Counted:
    for pairs in phrases.passes:
        counted = _join(counted, pairs)
    return counted


def _pairs(counted: Counted, min_count: int, threshold: float) -> Iterator[tuple[Pair, float]]:
    counts, words = counted.counts, ["", "", *map(str, counted.words)]
    usable = counts >= min_count
    for word in np.flatnonzero(usable).tolist():
        usable[word] = _can_be_in_phrase(words[word])
    starts = np.concatenate([[0], (counts * usable).cumsum()])
    edges = np.flatnonzero(np.diff(starts // _FOLLOWERS_AT_ONCE, prepend=-1)).tolist()
    for low, high in pairwise([*edges, len(counts)]):
        bounds = starts[low : high + 1] - starts[low]
        followers, ends = np.empty(bounds[-1], np.int32), bounds[:-1].copy()
        for piece in counted.pieces():
            gather_followers(piece, usable, low, ends, followers)
        found = np.empty((len(followers) // min_count, 3), np.int64)
        size = frequent_followers(followers, bounds, ends, len(counts), min_count, found)
        firsts, seconds, together = found[:size].T
        scores = _npmi(counts[firsts + low], counts[seconds], together, counts[1:].sum())
        for i in np.flatnonzero(scores >= threshold).tolist():
            yield (words[firsts[i] + low], words[seconds[i]]), float(scores[i])


def _can_be_in_phrase(word: str) -> bool:
    return word.lower() not in FUNCTION_WORDS and any(map(str.isalnum, word))


def _npmi(first: Int64s, second: Int64s, together: Int64s, total: int) -> np.ndarray:
    scores = np.log(together / first * (total / second)) / np.log(total / together)
    return np.asarray(scores.clip(-1, 1))


def _join(counted: Counted, pairs: dict[Pair, float]) -> Counted:
    """A phrase that is spelt like a word of the text is that word."""
    ids = dict(zip(counted.words, count(FIRST_ID), strict=False))
    rules = [
        (ids[first], ids[second], ids.setdefault(joined(first, second), FIRST_ID + len(ids)))
        for first, second in pairs
        if first in ids and second in ids
    ]
    firsts, seconds, results = np.array(sorted(rules), np.int32).reshape(-1, 3).T.copy()
    starts = firsts.searchsorted(np.arange(FIRST_ID + len(ids) + 1)).astype(np.int32)
    pieces = Pieces()
    for piece in counted.pieces():
        tokens = np.empty_like(piece)
        pieces.append(tokens[: join_pairs(piece, starts, seconds, results, tokens)])
    counts = count_ids(pieces, FIRST_ID + len(ids))
    return replace(counted, words=list(ids), counts=counts, pieces=pieces.__iter__)
