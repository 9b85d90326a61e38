"""PDF, without running heads and page numbers."""

import re
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import pairwise
from pathlib import Path

import pypdfium2

from lexloom.errors import warn
from lexloom.text.files import UnreadableError, limited
from lexloom.text.sentences import ends_in_stop

# PDFium's marks for a hyphen at the end of a line.
_HYPHEN = re.compile(r"(?<![\w-])([\w-]*)[\x02\ufffe]\s*([\w-]*)")
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?#(?: ?(?:of|/) ?#)?\W*")
_EDGE_LINES = 2
# Shares of the usual width from which a line is full. Letters differ in width.
_FULL, _FULL_AFTER_STOP = 0.6, 0.8


def from_pdf(path: Path, data: bytes) -> str:
    with closing(pypdfium2.PdfDocument(data)) as document:
        texts = list(limited(path, (page.get_textpage().get_text_range() for page in document)))
    mend = partial(_mended, set(re.findall(r"[\w-]+", " ".join(texts).lower())))
    pages = [list(filter(str.strip, _HYPHEN.sub(mend, text).splitlines())) for text in texts]
    if not any(pages):
        raise UnreadableError(f"{path} has no text: it may be a scan, which needs OCR first.")
    if 2 * pages.count([]) >= len(pages):
        warn(f"{pages.count([]):,} of the {len(pages):,} pages of {path} have no text, like scans.")
    edges = [_edges(lines) for lines in pages]
    counts = Counter(form for edge in edges for form in set(edge.values()))
    running = {form for form, count in counts.items() if count > max(1, len(pages) / 3)}
    running = {form for form in running if any(map(str.isalpha, form))}  # not rows of numbers
    running |= set(filter(_PAGE_NUMBER.fullmatch, counts))
    bodies = (
        [line.strip() for at, line in enumerate(lines) if edge.get(at) not in running]
        for lines, edge in zip(pages, edges, strict=True)
    )
    return _as_paragraphs([line for body in bodies for line in body])


def _mended(words: set[str], found: re.Match[str]) -> str:
    """The hyphen stays beside a digit or another hyphen, or where the file has it elsewhere."""
    whole, hyphenated = "".join(found.groups()), "-".join(found.groups())
    return hyphenated if hyphenated.lower() in words or not whole.isalpha() else whole


def _as_paragraphs(lines: list[str]) -> str:
    """A paragraph ends at a short line, unless the next one goes on in lower case."""
    width = sorted(map(len, lines))[len(lines) * 9 // 10] if lines else 0
    parts = []
    for line, following in pairwise([*lines, ""]):
        share = _FULL_AFTER_STOP if ends_in_stop(line) else _FULL
        goes_on = len(line) > share * width or following[:1].islower()
        parts += [line, " " if goes_on else "\n\n"]
    return "".join(parts).strip()


def _edges(lines: list[str]) -> dict[int, str]:
    """The lines at the top and the bottom, with any number made alike."""
    depth = min(_EDGE_LINES, (len(lines) - 1) // 2)
    places = [*range(depth), *range(len(lines) - depth, len(lines))]
    return {at: re.sub(r"\d+", "#", lines[at].strip()) for at in places}
