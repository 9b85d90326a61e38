"""Reading a stretch of passages into ids of a vocabulary of its own."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from typing import Any, NamedTuple

import numpy as np

from lexloom.arrays import Int32s, Int64s
from lexloom.cores import map_ahead, threads
from lexloom.corpus.chunks import ChunkInterner, Chunks
from lexloom.corpus.documents import Documents
from lexloom.corpus.encoder import END, FIRST_ID, Encoder
from lexloom.corpus.tape import Pieces
from lexloom.errors import InputError
from lexloom.kernels.merging import tally
from lexloom.text.sentences import sentence_lines
from lexloom.text.types import PADDING, DocumentEnd, Passage, Tokenizer, Word
from lexloom.text.words import simpler_bytes, split_words, split_words_and_marks

_BATCH_SIZE, _NUMBERS_BATCH_SIZE = 1 << 18, 1 << 21

# Text with a sentence on each line, tokens with END after each sentence, or integers with PADDING.
Batch = str | list[object] | Int64s


class Segment(NamedTuple):
    words: list[Word]
    counts: Int64s
    """For each of an `Encoder`'s ids."""
    pieces: Pieces
    documents: Documents
    pretokenized: bool
    """Whether all tokens came ready, from lists or from the user's own tokenizer."""


class Splitting(NamedTuple):
    """How passages become tokens."""

    tokenizer: Tokenizer = "words"
    punctuation: bool = False
    has_documents: bool = False
    finds_sentences: bool = True
    """If not, a line is a sentence in raw text too."""


def read_segment(
    passages: Iterable[Passage],
    splitting: Splitting,
    workers: int = 1,
    on_tokens: Callable[[int], None] = lambda _: None,
    is_full: Callable[[int, int], bool] = lambda tokens, entries: False,
) -> Segment:
    """Take passages until they end or the segment is full, and leave the rest in their iterator."""
    raw, marks = splitting.tokenizer == "words", splitting.punctuation
    interner = ChunkInterner(simpler_bytes() if raw and not marks else None)
    encoder = Encoder((split_words_and_marks if marks else split_words) if raw else str.split)
    documents, pieces, pretokenized, tokens = Documents(), Pieces(), True, 0

    def parts() -> Iterator[Batch]:
        for passage in passages:
            if isinstance(passage, DocumentEnd):
                documents.close(passage.unit)
                continue
            yield (part := _prepare(passage, splitting))
            if splitting.has_documents:
                documents.sentences += _sentence_ends(part)
            if is_full(tokens, encoder.size):
                return

    def intern(batch: Batch) -> Chunks | list[object] | Int64s:
        return interner.intern(batch) if isinstance(batch, str) else batch

    # This thread reads on, since some sources work on no other.
    with threads(1) as helper:
        batches = _gather(parts())
        for batch in map_ahead(helper, intern, batches, 2) if workers > 1 else map(intern, batches):
            pretokenized &= not isinstance(batch, Chunks)
            if isinstance(batch, Chunks):
                piece = encoder.encode_chunks(batch)
            elif isinstance(batch, list):
                piece = encoder.encode_tokens(batch)
            else:
                piece = encoder.encode_numbers(batch)
            pieces.append(piece)
            tokens += len(piece)
            on_tokens(int(np.count_nonzero(piece)))
    words = encoder.words()
    return Segment(words, count_ids(pieces, FIRST_ID + len(words)), pieces, documents, pretokenized)


def count_ids(pieces: Iterable[Int32s], size: int) -> Int64s:
    counts = np.zeros(size, np.int64)
    for piece in pieces:
        tally(piece, 1, counts)
    return counts


def _prepare(passage: str | list[Any] | Int64s, splitting: Splitting) -> Batch:
    tokenizer = splitting.tokenizer
    if isinstance(passage, list):
        return [*passage, END]
    if isinstance(passage, np.ndarray):
        padded = np.empty((*passage.shape[:-1], passage.shape[-1] + 1), np.int64)
        padded[..., :-1], padded[..., -1] = passage, PADDING
        return padded.ravel()
    if not callable(tokenizer):
        splits = tokenizer == "words" and splitting.finds_sentences
        return sentence_lines(passage) if splits else passage
    tokens: list[object] = []
    for line in passage.split("\n"):
        found = tokenizer(line) if line else []
        if isinstance(found, str) or not isinstance(found, Iterable):
            raise InputError(f"The tokenizer must return a list of tokens, not {found!r:.40}.")
        tokens += [*found, END]
    return tokens[:-1]  # what follows the last newline is unfinished


def _sentence_ends(part: Batch) -> int:
    if isinstance(part, np.ndarray):
        return int(np.count_nonzero(part == PADDING))
    return part.count("\n") if isinstance(part, str) else part.count(END)


def _gather(parts: Iterable[Batch]) -> Iterator[Batch]:
    """Join small parts of one kind, so that many share the cost of a call."""
    for kind, run in groupby(parts, type):
        if kind is np.ndarray:
            yield from map(np.concatenate, in_groups(run, _NUMBERS_BATCH_SIZE))
        elif kind is str:
            yield from map("".join, in_groups(run, _BATCH_SIZE))
        else:
            yield from (list(chain.from_iterable(held)) for held in in_groups(run, _BATCH_SIZE))


def in_groups(items: Iterable[Any], length: int) -> Iterator[list[Any]]:
    """Lists of items whose lengths add up to at least this, but for the last."""
    held, size = [], 0
    for item in items:
        held.append(item)
        if (size := size + len(item)) >= length:
            yield held
            held, size = [], 0
    if held:
        yield held
