"""Telling the sentences that can stand in a summary from headings and fragments."""

from collections.abc import Iterator
from enum import IntEnum

import regex

from lexloom.text.sentences import ends_in_stop

_FEWEST_WORDS = 4
# A word in lower case that a title would have capitalised, or one in a script without case.
_RUNNING_WORD = regex.compile(
    r"(?<!\S)(?!(?:an?|the|of|and|or|for|to|in|on|at|by|with|from)\b)\p{Ll}|\p{Lo}"
)
_BROKEN_START = regex.compile(r"[,;)\]]|\p{Ll}+\b(?![.)])")
_MARKED_HEADING = regex.compile(r"#{1,6} |={2,} ")


class Grade(IntEnum):
    SOUND = 0
    WEAK = 1
    """A last resort: very short, without its start, or an odd piece after a sentence."""
    FRAGMENT = 2
    """A heading, or a line's worth of text with no end."""


def grade(sentences: list[str], lengths: list[int], opens_line: list[bool]) -> Iterator[Grade]:
    """Grade a document's sentences. What most of it does is its style, and not held against it."""

    def unusual(marks: list[bool]) -> list[bool]:
        marked = sum(length for length, mark in zip(lengths, marks, strict=True) if mark)
        return marks if 2 * marked < sum(lengths) else [False] * len(marks)

    unended = unusual([not ends_in_stop(text) for text in sentences])
    titled = unusual([not _RUNNING_WORD.search(text) for text in sentences])
    broken = unusual([bool(_BROKEN_START.match(text)) for text in sentences])
    in_fragment = False
    for i, text in enumerate(sentences):
        odd = unended[i] or titled[i]
        in_fragment = (odd and (opens_line[i] or in_fragment)) or bool(_MARKED_HEADING.match(text))
        if in_fragment:
            yield Grade.FRAGMENT
        else:
            yield Grade.WEAK if odd or broken[i] or lengths[i] < _FEWEST_WORDS else Grade.SOUND
