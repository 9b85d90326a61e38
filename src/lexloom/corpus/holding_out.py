"""Setting a share of a corpus aside."""

from dataclasses import replace

import numpy as np

from lexloom.arrays import Bools
from lexloom.corpus.corpus import Corpus
from lexloom.errors import InputError
from lexloom.kernels.interning import SENTENCE_END

# Longer sentences are dealt out in pieces, so that a corpus of one line can be split too.
_LONGEST_PIECE = 1000


def hold_out(corpus: Corpus, share: float, seed: int) -> tuple[Corpus, Corpus]:
    """The sentences to train on, and a random share of them. Both keep the whole vocabulary."""
    closes = corpus.tokens == SENTENCE_END
    if corpus.longest_sentence > _LONGEST_PIECE:
        closes[::_LONGEST_PIECE] = True
    pieces = np.diff(np.flatnonzero(closes), prepend=-1)
    held = np.random.default_rng(seed).permutation(len(pieces)) < round(share * len(pieces))
    if not held.any() or held.all():
        raise InputError(
            f"A share of {share:g} cannot be held out of {len(pieces):,} sentences; "
            "change the option 'held_out' or give more text."
        )
    is_held = np.repeat(held, pieces)
    return _part(corpus, ~is_held), _part(corpus, is_held)


def _part(corpus: Corpus, kept: Bools) -> Corpus:
    tokens = np.where(kept, corpus.tokens, np.int32(SENTENCE_END))
    is_word = tokens != SENTENCE_END
    return replace(corpus, tokens=tokens[is_word | np.roll(is_word, 1)])
