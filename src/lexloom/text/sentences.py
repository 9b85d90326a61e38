"""Where sentences end: where the splitter says, and at line breaks that are not mere wrapping."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import regex
from sentencex import segment

# The splitter pairs quotation marks, so a stray one hides every boundary up to the next. Giving
# it this much at a time bounds the harm.
_SPAN = 4000
_SAMPLE = 50_000
_WRAP_WIDTHS = range(20, 200)
_STOP = r"\p{Sentence_Terminal}[\p{Pe}\p{Pf}\"'*_]*"
_SENTENCE_END, _FINAL_STOP = regex.compile(rf"{_STOP}(?!\S)"), regex.compile(rf"{_STOP}$")
_EMPHASISED_STOP = regex.compile(r"([.!?])([*_]{1,3})(?!\S)")
_SURROGATE = regex.compile(r"\p{Cs}")
FENCE = "```"
# How a heading, a table's row or the edge of a code block starts, in Markdown and in wikis.
MARKUP = regex.compile(rf"[ \t]*(?:#{{1,6}} |={{2,}} |\||{FENCE})")
_LIST_ITEM = r"[ \t]*(?:[-*+•]|\d{1,2}[.)]) "


def sentence_lines(text: str) -> str:
    """The text with one sentence on each line."""
    sentences: list[str] = []
    for line in unwrap(text).split("\n"):
        try:
            sentences += list(_split_line(line, "en"))
        except UnicodeEncodeError:  # too rare to search a whole corpus for
            sentences += _split_line(_mended(line), "en")
    return "\n".join(sentences)


def sentence_spans(text: str, language: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends, without the white space around it."""
    plain = unwrap(_mended(text).replace("\r\n", " \n").replace("\r", "\n"))
    # The splitter would give the closing marks of "**Stop.**" to the next sentence.
    plain, end = _EMPHASISED_STOP.sub(r"\2\1", plain), 0
    for line in plain.split("\n"):
        for sentence in filter(None, map(str.strip, _split_line(line, language))):
            start = plain.index(sentence, end)
            end = start + len(sentence)
            yield start, end


def ends_in_stop(sentence: str) -> bool:
    """Whether it ends in a full stop or the like, with at most closing marks after it."""
    return bool(_FINAL_STOP.search(sentence[-6:]))


def _mended(text: str) -> str:
    """Without halves of emoji, which JSON can hold and the splitter refuses."""
    return _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", text)


def _split_line(line: str, language: str) -> Iterable[str]:
    """Pieces that make up the line when joined."""
    return _split_long(line, language) if len(line) > _SPAN else segment(language, line) or [line]


def _split_long(line: str, language: str) -> Iterator[str]:
    start = searched = 0
    while searched < len(line):
        stop = searched + _SPAN
        sentences = segment(language, line[searched:stop])
        # The last sentence may go on past the span, so the next span begins with it.
        for sentence in sentences[:-1]:
            searched += len(sentence)
            yield line[start:searched]
            start = searched
        if stop >= len(line):
            break
        if len(sentences) < 2:
            searched = stop - _SPAN // 10
    yield line[start:]


def unwrap(text: str) -> str:
    """Turn the line breaks of hard-wrapped prose into spaces. Every offset stays as it is."""
    width = _wrap_width(text[:_SAMPLE]) if text.find("\n", 0, -1) >= 0 else None
    if width is None:
        return text
    # A short line, such as a heading, was ended on purpose unless the next begins in lower case.
    after_full_line = rf"(?<=[^\n]{{{width * 3 // 5}}}\n)(?=[ \t]*\S)"
    before_lower_case = r"(?<=\S[ \t]*\n)(?=[ \t]*\p{Ll})"
    in_prose = rf"(?<!(?={MARKUP.pattern}).*+\n)(?!{MARKUP.pattern}|{_LIST_ITEM})"
    return regex.sub(rf"\n(?:{after_full_line}|{before_lower_case}){in_prose}", " ", text)


def _wrap_width(text: str) -> int | None:
    """The width that the text is wrapped to, or None if its lines are paragraphs or records.

    Wrapped prose has full stops, but most of its lines end without one, at about the same width.
    """
    outside_code = "".join(text.split(f"\n{FENCE}")[::2])
    lines = ["" if MARKUP.match(line) else line.rstrip() for line in outside_code.split("\n")]
    continued = [(line, following) for line, following in pairwise(lines) if line and following]
    if not continued:
        return None
    width = sorted(len(line) for line, _ in continued)[len(continued) * 9 // 10]
    if width not in _WRAP_WIDTHS or len(_SENTENCE_END.findall(text)) * 20 < len(continued):
        return None
    wrapped = sum(
        len(line) + 1 + len(following.split(None, 1)[0]) > 0.85 * width and not ends_in_stop(line)
        for line, following in continued
    )
    return width if 2 * wrapped >= len(continued) else None
