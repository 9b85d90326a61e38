"""PDF, without running heads and page numbers."""

import re
from collections import Counter
from contextlib import closing
from pathlib import Path

import pypdfium2

from lexloom.errors import warn
from lexloom.text.files import NotTextError, limited

# PDFium's marks for a hyphen at the end of a line.
_HYPHEN = re.compile("[\x02\ufffe]\\s*")
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?#(?: ?(?:of|/) ?#)?\W*")
_EDGE_LINES = 2


def from_pdf(path: Path, data: bytes) -> str:
    with closing(pypdfium2.PdfDocument(data)) as document:
        texts = list(limited(path, (page.get_textpage().get_text_range() for page in document)))
    pages = [list(filter(str.strip, _HYPHEN.sub("", text).splitlines())) for text in texts]
    if not any(pages):
        raise NotTextError(f"{path} has no text: it may be a scan, which needs OCR first.")
    if 2 * pages.count([]) >= len(pages):
        warn(f"{pages.count([]):,} of the {len(pages):,} pages of {path} have no text, like scans.")
    edges = [_edges(lines) for lines in pages]
    counts = Counter(form for edge in edges for form in set(edge.values()))
    running = {form for form, count in counts.items() if count > max(1, len(pages) / 3)}
    running |= set(filter(_PAGE_NUMBER.fullmatch, counts))
    bodies = (
        [line.strip() for at, line in enumerate(lines) if edge.get(at) not in running]
        for lines, edge in zip(pages, edges, strict=True)
    )
    return "\n".join(line for body in bodies for line in body)


def _edges(lines: list[str]) -> dict[int, str]:
    """The lines at the top and the bottom, with any number made alike."""
    if len(lines) <= 2 * _EDGE_LINES:
        return {}
    places = [*range(_EDGE_LINES), *range(len(lines) - _EDGE_LINES, len(lines))]
    return {at: re.sub(r"\d+", "#", lines[at].strip()) for at in places}
