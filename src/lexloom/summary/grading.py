"""Telling the sentences that can stand in a summary from headings and fragments."""

from collections.abc import Iterator
from enum import IntEnum

import regex

from lexloom.text.sentences import FENCE, MARKUP, ends_in_stop

_FEWEST_WORDS = 4
# A word in lower case that a title would have capitalised, or one in a script without case.
_RUNNING_WORD = regex.compile(
    r"(?<!\S)(?!(?:an?|the|of|and|or|for|to|in|on|at|by|with|from)\b)\p{Ll}|\p{Lo}"
)
_BROKEN_START = regex.compile(r"[,;)\]]|\p{Ll}+\b(?![.)])")


class Grade(IntEnum):
    SOUND = 0
    WEAK = 1
    """A last resort: very short, without its start, a lead-in, or an odd piece after a sentence."""
    FRAGMENT = 2
    """A heading, a table's row, code, or a line's worth of text with no end."""


def grade(sentences: list[str], lengths: list[int], opens_line: list[bool]) -> Iterator[Grade]:
    """Grade a document's sentences. What most of it does is its style, and not held against it."""
    markup = list(_in_markup(sentences, opens_line))
    lengths = [0 if marked else length for length, marked in zip(lengths, markup, strict=True)]

    def unusual(marks: list[bool]) -> list[bool]:
        marked = sum(length for length, mark in zip(lengths, marks, strict=True) if mark)
        return marks if 2 * marked < sum(lengths) else [False] * len(marks)

    unended = unusual([not ends_in_stop(text) for text in sentences])
    titled = unusual([not _RUNNING_WORD.search(text) for text in sentences])
    broken = unusual([bool(_BROKEN_START.match(text)) for text in sentences])
    in_fragment = False
    for i, text in enumerate(sentences):
        odd = unended[i] or titled[i]
        in_fragment = (odd and (opens_line[i] or in_fragment)) or markup[i]
        if in_fragment:
            yield Grade.FRAGMENT
        else:
            weak = odd or broken[i] or lengths[i] < _FEWEST_WORDS or text.endswith(":")
            yield Grade.WEAK if weak else Grade.SOUND


def _in_markup(sentences: list[str], opens_line: list[bool]) -> Iterator[bool]:
    in_code = in_marked_line = False
    for text, opens in zip(sentences, opens_line, strict=True):
        if opens:
            in_code ^= text.startswith(FENCE) and text.count(FENCE) == 1
            in_marked_line = bool(MARKUP.match(text))
        yield in_code or in_marked_line
