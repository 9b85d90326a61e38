"""Dividing one plain file into documents."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from lexloom.errors import InputError
from lexloom.text.types import Document


def paragraphs(lines: Iterable[str], path: Path) -> Iterator[Document]:
    """The runs of lines between blank ones."""
    for filled, run in groupby(enumerate(lines, 1), lambda pair: bool(pair[1].strip())):
        if filled:
            numbers, texts = zip(*run, strict=True)
            yield Document(f"{path}:{numbers[0]}", "\n".join(texts), "paragraphs")


def filled_lines(lines: Iterable[str], path: Path, chosen: bool) -> Iterator[Document]:
    """Unless the user has `chosen` lines, they must not form paragraphs that could be meant."""
    groups, longest, previous = 0, 0, 0
    for number, line in enumerate(lines, 1):
        previous = previous + 1 if line.strip() else 0
        groups, longest = groups + (previous == 1), max(longest, previous)
        if groups > 1 and longest > 1 and not chosen:
            raise InputError(
                f"{path} has blank lines between groups of lines, so a document could be a line "
                "or a group; set the option 'documents' to 'lines' or 'paragraphs'."
            )
        if previous:
            yield Document(f"{path}:{number}", line, "lines")
