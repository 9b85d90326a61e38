"""From a source of text to `WordVectors`."""

from typing import Unpack

from lexloom.text.types import Source
from lexloom.vectors.methods import with_defaults
from lexloom.vectors.options import GivenOptions, Method
from lexloom.vectors.word_vectors import WordVectors


def train(
    corpus: Source,
    method: Method = "skipgram",
    *,
    progress: bool = False,
    **options: Unpack[GivenOptions],
) -> WordVectors:
    """Learn a vector for each word of a corpus.

    Args:
        corpus: The path of a file or a folder ("-" is standard input), or an iterable of texts,
            lists of tokens or Paths. It is read once.
        method: One of the seven that docs/methods.md compares.
        progress: Show a progress bar, the account of tokens and each epoch's loss on stderr.
        **options: See `lexloom.vectors.options.GivenOptions`, or docs/training.md.
    """
    checked = with_defaults(method, options)
    # Imported late, since Numba takes most of a second to load and queries do without it.
    from lexloom.vectors.pipeline import learn, read
    from lexloom.vectors.progress import reporting

    with reporting(progress) as reporter:
        return learn(read(corpus, checked, reporter), method, checked, reporter)
