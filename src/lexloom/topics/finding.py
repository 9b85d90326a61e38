"""From a collection to `Topics`."""

import os
from collections.abc import Iterable
from typing import Literal, Unpack

from lexloom.text.types import Source
from lexloom.topics.model import TopicModel, load_topics
from lexloom.topics.options import PlainOptions, with_defaults
from lexloom.topics.result import Topics


def find_topics(
    corpus: Source,
    k: int | Literal["auto"] = "auto",
    *,
    group_by: str | Iterable[object] | None = None,
    model: TopicModel | str | os.PathLike[str] | None = None,
    progress: bool = False,
    **options: Unpack[PlainOptions],
) -> Topics:
    """Find what a collection of documents is about, and in what shares.

    Args:
        corpus: The path of a file or a folder, a data frame, or an iterable of texts, records,
            lists of tokens or Paths.
        k: The number of topics. "auto" picks it by how well topics recur in halves of the corpus.
        group_by: A column; "file" or "folder" for plain files; or a label for each document.
        model: Earlier topics, or their file, to describe this corpus by. Nothing new is learnt.
        progress: Show what is read and each stage on stderr.
        **options: See `lexloom.topics.options.PlainOptions`, or docs/topics.md.
    """
    checked = with_defaults({"k": k, **options}, model is not None)
    known = model if model is None or isinstance(model, TopicModel) else load_topics(model)
    # Imported late, since Numba takes most of a second to load.
    from lexloom.topics.pipeline import read_and_describe
    from lexloom.vectors.progress import reporting

    with reporting(progress) as reporter:
        return read_and_describe(corpus, group_by, known, checked, reporter)
