"""A text as a vocabulary and an array of integers."""

from dataclasses import dataclass

import numpy as np

from lexloom.arrays import Int32s, Int64s
from lexloom.corpus.account import Account
from lexloom.corpus.documents import Documents
from lexloom.corpus.encoder import END_ID
from lexloom.errors import InputError, warn
from lexloom.kernels.interning import DROPPED, SENTENCE_END, renumber


@dataclass(frozen=True)
class Corpus:
    words: list[str]
    """The vocabulary, by falling count and then by first appearance."""
    counts: Int64s
    document_counts: Int64s
    """How many documents hold each word, if documents were asked for."""
    tokens: Int32s
    """Indices into `words`, with one SENTENCE_END after each sentence."""
    longest_sentence: int
    account: Account
    pretokenized: bool
    """Whether all tokens came ready, from lists or from the user's own tokenizer."""


def build_corpus(
    words: list[str],
    pieces: list[Int32s],
    documents: Documents,
    min_count: int,
    max_words: int | None,
    pretokenized: bool,
) -> Corpus:
    """Choose the vocabulary and renumber the pieces that an `Encoder` made, using them up."""
    counts = np.zeros(len(words) + 1, np.int64)
    for piece in pieces:
        found = np.bincount(piece)
        counts[: len(found)] += found
    sentences, counts = counts[END_ID], counts[END_ID + 1 :]
    if (
        pretokenized
        and counts.sum() <= sentences
        and (text := next((w for w in words if " " in w), None))
    ):
        warn(
            f"Each sentence is a list of one token, such as {text!r:.40}; "
            "pass the texts without the inner lists, or split them into tokens."
        )
    frequent = np.flatnonzero(counts >= min_count)
    if not words:
        raise InputError("The corpus holds no words.")
    if not len(frequent):
        raise InputError(
            f"No word occurs {min_count} times: the highest count is {counts.max()}, "
            "so lower the option 'min_count' or give more text."
        )
    kept = frequent[np.argsort(-counts[frequent], kind="stable")][:max_words]
    new_ids = np.full(len(words) + 1, DROPPED, np.int32)
    new_ids[END_ID], new_ids[kept + 1] = SENTENCE_END, np.arange(len(kept))
    document_counts = documents.counts(pieces, len(new_ids))[kept + 1]
    tokens, sentence_ends = _renumber(pieces, new_ids)
    account = Account(
        tokens=int(counts.sum()),
        words=len(words),
        rare_tokens=int(counts.sum() - counts[frequent].sum()),
        rare_words=len(words) - len(frequent),
        surplus_tokens=int(counts[frequent].sum() - counts[kept].sum()),
        surplus_words=len(frequent) - len(kept),
        sentences=len(sentence_ends),
        documents=len(documents.ends),
        document_unit=" and ".join(sorted(documents.units)),
    )
    longest = int(np.diff(sentence_ends, prepend=-1).max()) - 1
    vocabulary = [words[i] for i in kept.tolist()]
    return Corpus(vocabulary, counts[kept], document_counts, tokens, longest, account, pretokenized)


def _renumber(pieces: list[Int32s], new_ids: Int32s) -> tuple[Int32s, Int64s]:
    """Join the pieces under their new ids, and find where the sentences end."""
    tokens, size = np.empty(sum(map(len, pieces)), np.int32), 0
    while pieces:
        size = renumber(pieces.pop(0), new_ids, tokens, size)
    return tokens[:size], np.flatnonzero(tokens[:size] == SENTENCE_END)
