"""Dividing one plain file into documents."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from lexloom.errors import InputError


def paragraphs(lines: Iterable[str]) -> Iterator[list[str]]:
    """The runs of lines between blank ones."""
    return (list(run) for filled, run in groupby(lines, lambda line: bool(line.strip())) if filled)


def unambiguous_lines(lines: Iterable[str], path: Path) -> Iterator[str]:
    """The lines that hold text, unless they form paragraphs that could be the documents instead."""
    groups, longest, previous = 0, 0, 0
    for line in lines:
        previous = previous + 1 if line.strip() else 0
        groups, longest = groups + (previous == 1), max(longest, previous)
        if groups > 1 and longest > 1:
            raise InputError(
                f"{path} has blank lines between groups of lines, so a document could be a line "
                "or a group; set the option 'documents' to 'lines' or 'paragraphs'."
            )
        if previous:
            yield line
