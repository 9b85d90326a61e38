"""What a text shows of its own order: whether it is connected prose, and whether it leads."""

import math

import numpy as np

from lexloom.arrays import Float64s
from lexloom.summary.reading import Reading

# A short text is taken for prose until it shows otherwise. This is that belief's weight, in nats.
_BELIEF = 5.0
_OPENING_WORDS = 40
_BASE, _OPENING_POWER, _SIZE_POWER = 0.25, 0.7, 0.12
# A text of up to about this many words has too few recurrences to show that it leads, but most do.
_SHORT, _SHORT_PRIMACY = 600, 0.3
# Offsets in words. Earliness starts to fall at the first, and is level past the second.
_NEAR, _FAR = 30, 4000


def cohesion(reading: Reading) -> float:
    """From 0, if neighbouring sentences share rare words only by chance, to 1 at twice that."""
    matrix = reading.content
    by_term = np.lexsort((matrix.rows, matrix.terms))
    rows, terms = matrix.rows[by_term], matrix.terms[by_term]
    frequencies, count = matrix.frequencies[terms[1:]], matrix.shape[0]
    recurrences = (terms[1:] == terms[:-1]) * np.log(count / frequencies)
    seen = recurrences @ (np.diff(rows) == 1)
    by_chance = recurrences @ (frequencies / count)
    return min(max(math.log2((seen + 2 * _BELIEF) / (by_chance + _BELIEF)), 0), 1)


def earliness(reading: Reading, weights: Float64s, primacy: float) -> Float64s:
    """How near each sentence is to the start of its document, and of its topics in it, up to 1."""
    words = weights * reading.lengths[:, None]
    before = words.cumsum(axis=0) - words
    opens = np.diff(reading.document_of, prepend=-1) != 0
    before -= before[np.flatnonzero(opens)[opens.cumsum() - 1]]
    offsets = np.minimum([reading.offsets, np.vecdot(weights, before)], _FAR)
    return np.asarray((1 + offsets / _NEAR).prod(axis=0) ** (-primacy / 2))


def primacy(reading: Reading, cohesion: float) -> float:
    """The power with which earliness falls along the text.

    It is greatest in short texts, and in connected ones whose opening words are taken up later.
    """
    matrix = reading.content
    recurrence = np.log(matrix.frequencies[matrix.terms]) + 0.05
    opening = recurrence[reading.offsets[matrix.rows] < _OPENING_WORDS]
    if not len(opening):
        return 0.0
    length = 2 * reading.offsets.mean()
    brevity = 1500 / max(length, 100)
    centrality = opening.mean() / recurrence.mean()
    shown = _BASE * cohesion**2 * centrality**_OPENING_POWER * brevity**_SIZE_POWER
    return float(shown + _SHORT_PRIMACY * math.exp(-((length / _SHORT) ** 2)))
