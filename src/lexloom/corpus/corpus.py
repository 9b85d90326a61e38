"""A text as a vocabulary and an array of integers."""

from collections.abc import Container
from dataclasses import dataclass, field

import numpy as np

from lexloom.arrays import Int32s, Int64s
from lexloom.corpus.account import Account
from lexloom.corpus.encoder import END_ID, FIRST_ID
from lexloom.corpus.ledger import Counted
from lexloom.corpus.tape import Tape
from lexloom.errors import InputError, warn
from lexloom.kernels.interning import DROPPED, SENTENCE_END, renumber
from lexloom.text.phrases import Phrases
from lexloom.text.types import Word


@dataclass(frozen=True)
class Corpus:
    words: list[Word]
    """The vocabulary, by falling count and then by first appearance, or by number."""
    counts: Int64s
    document_counts: Int64s
    """How many documents hold each word, if documents were asked for."""
    tokens: Int32s
    """Indices into `words`, with one SENTENCE_END after each sentence. It may be a mapped file."""
    longest_sentence: int
    account: Account
    pretokenized: bool
    """Whether all tokens came ready, from lists or from the user's own tokenizer."""
    phrases: Phrases = field(default_factory=Phrases)


def build_corpus(
    counted: Counted, min_count: int = 1, max_words: int | None = None, known: Container[Word] = ()
) -> Corpus:
    """Choose the vocabulary and renumber the text. A `known` word stays however rare it is."""
    words, counts, documents = counted.words, counted.counts[FIRST_ID:], counted.documents
    total = int(counted.counts[END_ID + 1 :].sum())
    if not total:
        raise InputError("The corpus holds no words.")
    if counted.pretokenized and total <= counted.counts[END_ID]:
        _warn_of_unsplit_texts(words)
    is_kept = counts >= min_count
    if known:
        is_kept |= np.fromiter(map(known.__contains__, words), bool)
    if not len(frequent := np.flatnonzero(is_kept & (counts > 0))):
        highest = f": the highest count is {counts.max()}," if words else ","
        raise InputError(
            f"No word occurs {min_count} times{highest} "
            "so lower the option 'min_count' or give more text."
        )
    if isinstance(words[0], int):
        frequent = np.array(sorted(frequent.tolist(), key=words.__getitem__))
    kept = frequent[np.argsort(-counts[frequent], kind="stable")][:max_words]
    new_ids = np.full(len(counted.counts), DROPPED, np.int32)
    new_ids[END_ID], new_ids[kept + FIRST_ID] = SENTENCE_END, np.arange(len(kept))
    tokens, sentences, longest = _renumber(counted, new_ids)
    distinct = int(np.count_nonzero(counts)) + counted.rare_words
    account = Account(
        tokens=total,
        words=distinct,
        rare_tokens=total - int(counts[frequent].sum()),
        rare_words=distinct - len(frequent),
        surplus_tokens=int(counts[frequent].sum() - counts[kept].sum()),
        surplus_words=len(frequent) - len(kept),
        sentences=sentences,
        documents=len(documents.ends),
        document_unit=" and ".join(sorted(documents.units)),
    )
    return Corpus(
        [words[i] for i in kept.tolist()],
        counts[kept],
        documents.counts(counted.pieces(), len(new_ids))[kept + FIRST_ID],
        tokens,
        longest,
        account,
        counted.pretokenized,
    )


def _warn_of_unsplit_texts(words: list[Word]) -> None:
    if text := next((word for word in words if " " in str(word)), None):
        warn(
            f"Each sentence is a list of one token, such as {text!r:.40}; "
            "pass the texts without the inner lists, or split them into tokens."
        )


def _renumber(counted: Counted, new_ids: Int32s) -> tuple[Int32s, int, int]:
    """The text under its new ids, the number of sentences, and the length of the longest."""
    tape, sentences, longest, unfinished = Tape(), 0, 0, 0
    for piece in counted.pieces():
        tokens = np.empty(len(piece), np.int32)
        tokens = tokens[: renumber(piece, new_ids, tokens, unfinished > 0)]
        ends = np.flatnonzero(tokens == SENTENCE_END)
        lengths = np.diff(ends, prepend=-1 - unfinished, append=len(tokens)) - 1
        sentences, longest = sentences + len(ends), max(longest, int(lengths.max()))
        unfinished = int(lengths[-1])
        tape.append(tokens)
    return tape.as_tokens(), sentences, longest
