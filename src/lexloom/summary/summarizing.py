"""From texts to a `Summary`."""

import os
from collections.abc import Iterable
from functools import partial
from typing import Unpack

from lexloom.cluster.connection import connected
from lexloom.summary.options import Options, with_defaults
from lexloom.summary.result import Summary

Texts = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def summarize(text: Texts, *, cluster: object = None, **options: Unpack[Options]) -> Summary:
    """Pick the sentences that cover the topics of one document or many.

    Args:
        text: A text, the Path of a file or a folder, or an iterable of either.
        cluster: A Dask client, a scheduler's address or "local", to split many documents on.
        **options: See `lexloom.summary.options.Options`, or docs/summaries.md.
    """
    checked = with_defaults(options)
    # Imported late, so that programs that only query vectors do not load the text libraries.
    from lexloom.summary.pipeline import read, summarize_documents

    documents = read([text] if isinstance(text, str) else text, checked)
    with connected(cluster) as machines:
        return summarize_documents(documents, checked, machines)


def summarize_each(
    texts: Texts, *, cluster: object = None, **options: Unpack[Options]
) -> list[Summary]:
    """A summary of each document, in order. The arguments are those of `summarize`."""
    checked = with_defaults(options)
    from lexloom.summary.pipeline import read, summarize_one

    documents = read([texts] if isinstance(texts, str) else texts, checked)
    one = partial(summarize_one, checked)
    with connected(cluster) as machines:
        return machines.map(one, documents) if machines else list(map(one, documents))
