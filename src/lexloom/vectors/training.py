"""From a source of text to `WordVectors`, or to its phrases."""

import os
from collections.abc import Iterable
from typing import Unpack

from lexloom.cluster.connection import connected
from lexloom.errors import InputError
from lexloom.text.phrases import Phrases
from lexloom.text.types import Source, Tokenizer, Word
from lexloom.vectors.checkpoints import Checkpoints
from lexloom.vectors.head_start import HeadStart
from lexloom.vectors.methods import RECIPES, with_defaults
from lexloom.vectors.options import GivenOptions, Method
from lexloom.vectors.support import Support
from lexloom.vectors.word_vectors import WordVectors, load

# The most that the benchmarks have measured.
_MOST_CLUSTER_WORKERS = 32


def train(
    corpus: Source,
    method: Method | None = None,
    *,
    start: WordVectors | str | os.PathLike[str] | None = None,
    freeze: bool | Iterable[Word] = False,
    checkpoint: str | os.PathLike[str] | None = None,
    checkpoint_every: float | None = None,
    resume: bool = False,
    cluster: object = None,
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
        checkpoint: A file in which to keep the state of the run.
        checkpoint_every: Seconds between checkpoints. Default: each epoch, and each five minutes.
        resume: Go on from the checkpoint, if there is one.
        cluster: A Dask client, a scheduler's address or "local", for skipgram and cbow.
        progress: Show a progress bar, the account of tokens and each epoch's loss on stderr.
        **options: See `lexloom.vectors.options.GivenOptions`, or docs/training.md.
    """
    head_start = _head_start(start, method, freeze)
    method = head_start.method if head_start else "skipgram" if method is None else method
    checked = with_defaults(method, head_start.options(dict(options)) if head_start else options)
    if cluster is not None and not (RECIPES[method].in_rounds and checked["device"] == "cpu"):
        raise InputError("Only the methods 'skipgram' and 'cbow' run on a cluster, on its CPUs.")
    if checkpoint is None and (resume or checkpoint_every is not None):
        raise InputError("Give the option 'checkpoint' a file to save to or to resume from.")
    checkpoints = None if checkpoint is None else Checkpoints(checkpoint, resume, checkpoint_every)
    # Imported late, since Numba takes most of a second to load and queries do without it.
    from lexloom.vectors.pipeline import learn
    from lexloom.vectors.progress import reporting
    from lexloom.vectors.reading import read

    with connected(cluster, options.get("workers")) as machines, reporting(progress) as reporter:
        if machines and not options.get("workers"):
            checked["workers"] = min(len(machines.homes()), _MOST_CLUSTER_WORKERS)
        support = Support(head_start, checkpoints, machines)
        return learn(read(corpus, checked, reporter, support), method, checked, reporter, support)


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
    from lexloom.vectors.reading import count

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
