"""One pass over the passages of a source, on as many processes as it is worth."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexloom.cores import map_ahead, processes, usable_cores
from lexloom.corpus.encoder import END_ID, FIRST_ID
from lexloom.corpus.ledger import Counted, Ledger
from lexloom.corpus.segments import Segment, Splitting, in_groups, read_segment
from lexloom.text.types import Passage, Word

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# What one segment may hold: tokens, and distinct words or chunks, of about 250 bytes each.
SEGMENT_TOKENS, SEGMENT_ENTRIES = 24_000_000, 1_000_000
# Characters for a task in another process. Each task tokenises its distinct chunks anew.
TASK_SIZE = 1 << 24


class Readers(NamedTuple):
    """Other processes that are there to read."""

    executor: Executor
    processes: int


def count_text(
    passages: Iterable[Passage],
    splitting: Splitting = Splitting(),
    *,
    min_count: int = 1,
    known: Sequence[Word] = (),
    workers: int = 1,
    readers: Readers | None = None,
    on_tokens: Callable[[int], None] = lambda _: None,
) -> Counted:
    """Words under `min_count` may be left out, unless `known`. `on_tokens` hears of progress."""
    segments = _segments(iter(passages), splitting, workers, readers, on_tokens)
    held = [next(segments, None) or read_segment([], splitting), *islice(segments, 1)]
    if len(held) == 1:
        words, counts, pieces, documents, pretokenized = held[0]
        return Counted(words, counts, pieces.__iter__, documents, pretokenized)
    ledger = Ledger()
    while held:
        ledger.add(held.pop(0))
    for segment in segments:
        ledger.add(segment)
        del segment  # before the next is read
    return ledger.counted(min_count, known)


def count_words_in(texts: Iterable[str], workers: int) -> tuple["csr_array", list[str]]:
    """How often each text (a row) holds each word (a column), and the words."""
    from scipy.sparse import csr_array

    lines = (text.replace("\n", " ") + "\n" for text in texts)
    counted = count_text(lines, Splitting(finds_sentences=False), workers=workers)
    ids = np.concatenate([np.zeros(0, np.int32), *counted.pieces()])
    ends = np.flatnonzero(ids == END_ID)
    columns, starts = ids[ids != END_ID] - FIRST_ID, np.r_[0, ends - np.arange(len(ends))]
    entries = np.ones(len(columns), np.float32), columns, starts
    return csr_array(entries, (len(ends), len(counted.words))), list(map(str, counted.words))


def _segments(
    passages: Iterator[Passage],
    splitting: Splitting,
    workers: int,
    readers: Readers | None,
    on_tokens: Callable[[int], None],
) -> Iterator[Segment]:
    """The first is read here, since it is done by the time that other processes have started."""
    started, count = readers is not None, min(workers, usable_cores())
    for first in passages:
        rest = chain([first], passages)
        # Ready tokens take longer to send than to encode, and a function may not travel.
        if (
            started
            and (readers or count > 1)
            and isinstance(first, str)
            and not callable(splitting.tokenizer)
        ):
            with nullcontext(readers.executor) if readers else processes(count) as executor:
                task, tasks = partial(read_segment, splitting=splitting), in_groups(rest, TASK_SIZE)
                for segment in map_ahead(
                    executor, task, tasks, readers.processes if readers else count
                ):
                    on_tokens(int(segment.counts[FIRST_ID:].sum()))
                    yield segment
            return
        yield read_segment(rest, splitting, workers, on_tokens, _is_full)
        started = True


def _is_full(tokens: int, entries: int) -> bool:
    return tokens >= SEGMENT_TOKENS or entries >= SEGMENT_ENTRIES
