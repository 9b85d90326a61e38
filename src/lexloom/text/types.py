"""The forms in which text enters the package."""

import os
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Among integer tokens, what ends a sequence or fills up a row.
PADDING = -1

Word: TypeAlias = str | int
Source: TypeAlias = (
    str | os.PathLike[str] | Iterable[str | os.PathLike[str] | Iterable[Word] | None]
)
Division: TypeAlias = Literal["lines", "paragraphs", "files"]
TokenizerName: TypeAlias = Literal["words", "whitespace"]
Tokenizer: TypeAlias = TokenizerName | Callable[[str], Iterable[str]]


class Layout(NamedTuple):
    """How files are to be read."""

    encoding: str | None = None
    column: str | None = None
    division: Division | Literal["auto"] | None = None
    """Of plain files. "auto" divides only a file that stands alone."""
    group_by: str | None = None


class Document(NamedTuple):
    """One whole text."""

    source: str | int
    """A file's path, with ":line" for a part of it; or the text's position among those given."""
    text: str
    unit: str
    """What such documents are, in the plural."""
    group: str | None = None


class DocumentEnd(NamedTuple):
    unit: str


# Text that ends in a newline (or in a space, if its line goes on), a sentence's tokens, one or
# more rows of integer tokens, or a mark.
Passage: TypeAlias = str | list[str] | NDArray[np.int64] | DocumentEnd
