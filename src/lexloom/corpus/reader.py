"""One pass over the passages of a source, which ends in a `Corpus`."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, groupby
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from lexloom.arrays import Int32s
from lexloom.corpus.chunks import ChunkInterner, Chunks
from lexloom.corpus.corpus import Corpus, build_corpus
from lexloom.corpus.documents import Documents
from lexloom.corpus.encoder import END, END_ID, Encoder
from lexloom.errors import InputError
from lexloom.text.sentences import sentence_lines
from lexloom.text.types import DocumentEnd, Passage, Tokenizer
from lexloom.text.words import simpler_bytes, split_words, split_words_and_marks

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_BATCH_SIZE = 1 << 18

# Text with a sentence on each line, or tokens with END after each sentence.
Batch = str | list[object]
Result = TypeVar("Result")


def read_corpus(
    passages: Iterable[Passage],
    tokenizer: Tokenizer = "words",
    *,
    punctuation: bool = False,
    has_documents: bool = False,
    min_count: int = 1,
    max_words: int | None = None,
    workers: int = 1,
    on_tokens: Callable[[int], None] = lambda _: None,
) -> Corpus:
    """Read the passages once. `on_tokens` hears how many more tokens have been read."""
    documents = Documents()
    parts = _prepare_all(passages, tokenizer, documents if has_documents else None)
    words, pieces, pretokenized = _encode(parts, tokenizer, punctuation, workers, on_tokens)
    return build_corpus(words, pieces, documents, min_count, max_words, pretokenized)


def count_words_in(texts: Iterable[str], workers: int) -> tuple["csr_array", list[str]]:
    """How often each text (a row) holds each word (a column), and the words."""
    from scipy.sparse import csr_array

    lines = (text.replace("\n", " ") + "\n" for text in texts)
    words, pieces, _ = _encode(lines, "words", False, workers, lambda _: None)
    ids = np.concatenate([np.zeros(0, np.int32), *pieces])
    ends = np.flatnonzero(ids == END_ID)
    columns, starts = ids[ids != END_ID] - 1, np.r_[0, ends - np.arange(len(ends))]
    ones = np.ones(len(columns), np.float32)
    return csr_array((ones, columns, starts), (len(ends), len(words))), words


def _encode(
    parts: Iterable[Batch],
    tokenizer: Tokenizer,
    punctuation: bool,
    workers: int,
    on_tokens: Callable[[int], None],
) -> tuple[list[str], list[Int32s], bool]:
    """The words, the text as an `Encoder`'s ids, and whether all tokens came ready."""
    raw = tokenizer == "words"
    interner = ChunkInterner(simpler_bytes() if raw and not punctuation else None)
    encoder = Encoder((split_words_and_marks if punctuation else split_words) if raw else str.split)

    def intern(batch: Batch) -> Chunks | list[object]:
        return interner.intern(batch) if isinstance(batch, str) else batch

    pieces, pretokenized = [], True
    for batch in (_map_behind if workers > 1 else map)(intern, _gather(parts)):
        if isinstance(batch, Chunks):
            pieces.append(encoder.encode_chunks(batch))
            pretokenized = False
        else:
            pieces.append(encoder.encode_tokens(batch))
        on_tokens(int(np.count_nonzero(pieces[-1])))
    return encoder.words(), pieces, pretokenized


def _map_behind(function: Callable[[Batch], Result], batches: Iterable[Batch]) -> Iterator[Result]:
    """Like `map`, on a second thread. This one reads on: some sources work on no other."""
    with ThreadPoolExecutor(1) as helper:
        waiting: deque[Future[Result]] = deque()
        for batch in batches:
            waiting.append(helper.submit(function, batch))
            if len(waiting) > 2:
                yield waiting.popleft().result()
        yield from map(Future.result, waiting)


def _prepare_all(
    passages: Iterable[Passage], tokenizer: Tokenizer, documents: Documents | None
) -> Iterator[Batch]:
    """Note on the way after how many sentence ends each document closes."""
    for passage in passages:
        if not isinstance(passage, DocumentEnd):
            yield (batch := _prepare(passage, tokenizer))
            if documents:
                ends = batch.count("\n") if isinstance(batch, str) else batch.count(END)
                documents.sentences += ends
        elif documents:
            documents.close(passage.unit)


def _prepare(passage: str | list[str], tokenizer: Tokenizer) -> Batch:
    if isinstance(passage, list):
        return [*passage, END]
    if not callable(tokenizer):
        return sentence_lines(passage) if tokenizer == "words" else passage
    tokens: list[object] = []
    for line in passage.split("\n"):
        found = tokenizer(line) if line else []
        if isinstance(found, str) or not isinstance(found, Iterable):
            raise InputError(f"The tokenizer must return a list of tokens, not {found!r:.40}.")
        tokens += [*found, END]
    return tokens[:-1]  # what follows the last newline is unfinished


def _gather(parts: Iterable[Batch]) -> Iterator[Batch]:
    """Join small parts of one kind, so that many share the cost of a call."""
    for kind, run in groupby(parts, type):
        while True:
            held, size = list[Any](), 0
            for part in run:
                held.append(part)
                if (size := size + len(part)) >= _BATCH_SIZE:
                    break
            if not held:
                break
            yield "".join(held) if kind is str else list(chain.from_iterable(held))
