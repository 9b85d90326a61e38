"""From texts to a `Summary`."""

import os
from collections.abc import Iterable
from typing import Unpack

from lexloom.summary.options import Options, with_defaults
from lexloom.summary.result import Summary


def summarize(
    text: str | os.PathLike[str] | Iterable[str | os.PathLike[str]], **options: Unpack[Options]
) -> Summary:
    """Pick the sentences that cover the topics of one document or many.

    Args:
        text: A text, the Path of a file or a folder, or an iterable of either.
        **options: See `lexloom.summary.options.Options`, or docs/summaries.md.
    """
    checked = with_defaults(options)
    # Imported late, so that programs that only query vectors do not load the text libraries.
    from lexloom.summary.pipeline import read_and_summarize

    return read_and_summarize([text] if isinstance(text, str) else text, checked)
