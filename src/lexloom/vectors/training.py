"""From a source of text to `WordVectors`."""

from typing import Unpack

from lexloom.text.types import Source
from lexloom.vectors.options import Method, Options, with_defaults
from lexloom.vectors.word_vectors import WordVectors


def train(
    corpus: Source,
    method: Method = "skipgram",
    *,
    progress: bool = False,
    **options: Unpack[Options],
) -> WordVectors:
    """Learn a vector for each word of a corpus.

    Args:
        corpus: The path of a file or a folder ("-" is standard input), or an iterable of texts,
            lists of tokens or Paths. It is read once.
        method: "skipgram" or "cbow", both with negative sampling.
        progress: Show a progress bar, the account of tokens and each epoch's loss on stderr.
        **options: See `lexloom.vectors.options.Options`, or docs/training.md.
    """
    checked = with_defaults(method, options)
    # Imported late, since Numba takes most of a second to load and queries do without it.
    from lexloom.vectors.pipeline import read_and_train

    return read_and_train(corpus, method, checked, progress)
