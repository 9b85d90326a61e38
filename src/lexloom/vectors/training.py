"""From a source of text to `WordVectors`, or to its phrases."""

import os
from collections.abc import Iterable
from typing import Unpack

from lexloom.errors import InputError
from lexloom.text.phrases import Phrases
from lexloom.text.types import Source, Tokenizer, Word
from lexloom.vectors.head_start import HeadStart
from lexloom.vectors.methods import with_defaults
from lexloom.vectors.options import GivenOptions, Method
from lexloom.vectors.word_vectors import WordVectors, load


def train(
    corpus: Source,
    method: Method | None = None,
    *,
    start: WordVectors | str | os.PathLike[str] | None = None,
    freeze: bool | Iterable[Word] = False,
    progress: bool = False,
    **options: Unpack[GivenOptions],
) -> WordVectors:
    """Learn a vector for each word of a corpus.

    Args:
        corpus: The path of a file or a folder ("-" is standard input), or an iterable of texts,
            lists of tokens, arrays of integers or Paths. It is read once.
        method: One of the seven that docs/methods.md compares. Default: skipgram, or the start's.
        start: Vectors, or their file, to train on from. They are not changed themselves.
        freeze: Keep the vectors of all the start's words as they are, or those of these words.
        progress: Show a progress bar, the account of tokens and each epoch's loss on stderr.
        **options: See `lexloom.vectors.options.GivenOptions`, or docs/training.md.
    """
    head_start = _head_start(start, method, freeze)
    method = head_start.method if head_start else "skipgram" if method is None else method
    checked = with_defaults(method, head_start.options(dict(options)) if head_start else options)
    # Imported late, since Numba takes most of a second to load and queries do without it.
    from lexloom.vectors.pipeline import learn, read
    from lexloom.vectors.progress import reporting

    with reporting(progress) as reporter:
        if not head_start:
            return learn(read(corpus, checked, reporter), method, checked, reporter)
        tokens = read(corpus, checked, reporter, head_start.old)
        head_start.bind(tokens.words)
        return head_start.joined(learn(tokens, method, checked, reporter, head_start))


def find_phrases(
    corpus: Source,
    *,
    min_count: int | None = None,
    phrase_threshold: float | None = None,
    tokenizer: Tokenizer | None = None,
    column: str | None = None,
    encoding: str | None = None,
) -> Phrases:
    """The phrases that `train` would find with `phrases=True`. The options are those of `train`."""
    counting = {"min_count": min_count, "phrase_threshold": phrase_threshold}
    reading = {"tokenizer": tokenizer, "column": column, "encoding": encoding}
    options = with_defaults("skipgram", {**counting, **reading})
    from lexloom.corpus.phrasing import learn_phrases
    from lexloom.vectors.pipeline import count

    return learn_phrases(count(corpus, options), options["min_count"], options["phrase_threshold"])[
        1
    ]


def _head_start(
    start: object, method: Method | None, freeze: bool | Iterable[Word]
) -> HeadStart | None:
    if start is None:
        if freeze:
            raise InputError("The option 'freeze' needs vectors to 'start' from.")
        return None
    if not isinstance(start, WordVectors | str | os.PathLike):
        raise InputError(f"The option 'start' must be word vectors or a path, not {start!r:.40}.")
    return HeadStart(start if isinstance(start, WordVectors) else load(start), method, freeze)
