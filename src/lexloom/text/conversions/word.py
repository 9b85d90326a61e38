"""Word's .docx, as it reads with its tracked changes accepted."""

import io
from typing import Any

import docx

_LEFT_OUT = "ancestor::*[local-name()='Fallback' or local-name()='moveFrom' or local-name()='del']"


def from_word(data: bytes) -> str:
    """In the order of the file, with tables and text boxes but no table of contents."""
    paragraphs: dict[Any, list[str]] = {}
    # Not Paragraph.text, which misses insertions and the contents of fields and boxes.
    for run in docx.Document(io.BytesIO(data)).element.body.xpath(f".//w:r[not({_LEFT_OUT})]"):
        paragraphs.setdefault(next(run.iterancestors("{*}p")), []).append(run.text)
    texts = (
        "".join(runs).strip()
        for paragraph, runs in paragraphs.items()
        if not (paragraph.style or "").upper().startswith("TOC")
    )
    return "\n\n".join(filter(None, texts))
