"""The forms in which text enters the package."""

import os
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeAlias

Source: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str] | Iterable[str]]
Division: TypeAlias = Literal["lines", "paragraphs", "files"]
TokenizerName: TypeAlias = Literal["words", "whitespace"]
Tokenizer: TypeAlias = TokenizerName | Callable[[str], Iterable[str]]


class Document(NamedTuple):
    """One whole text."""

    source: str | int
    """A file's path, with ":line" for a record; or the text's position among those given."""
    text: str


class DocumentEnd(NamedTuple):
    unit: str
    """What such documents are, in the plural."""


# Text that ends in a newline (or in a space, if its line goes on), a sentence's tokens, or a mark.
Passage: TypeAlias = str | list[str] | DocumentEnd
