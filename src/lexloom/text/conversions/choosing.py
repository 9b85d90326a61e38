"""Which files are converted, and by what. Each library is loaded only for a file that needs it."""

import io
from pathlib import Path

from lexloom.errors import InputError
from lexloom.extras import require_extra
from lexloom.text.files import NotTextError, check_archive, decode, limited, read_bytes, suffix_of

_MARKDOWN, _HTML = {".md", ".markdown"}, {".html", ".htm", ".xhtml", ".xml"}
_UNREAD = {".doc", ".rtf", ".odt", ".pages", ".ppt", ".pptx", ".epub"}
CONVERTED = _MARKDOWN | _HTML | _UNREAD | {".eml", ".pdf", ".docx"}


def convert(path: Path, encoding: str | None) -> str:
    if (suffix := suffix_of(path)) in _UNREAD:
        raise NotTextError(f"{path} is of a kind that is not read; save it as .docx, PDF or text.")
    if suffix in _MARKDOWN | _HTML:
        from lexloom.text.conversions.markup import from_html, from_markdown

        text = "".join(limited(path, decode(path, encoding)))
        return from_markdown(text) if suffix in _MARKDOWN else from_html(text)
    if suffix != ".eml":
        require_extra("documents", f"Reading {path}")
    data = b"".join(limited(path, read_bytes(path)))
    try:
        return _from_bytes(path, data)
    except (InputError, MemoryError):
        raise
    # The libraries raise whatever their parsers meet, with no common base.
    except Exception as error:
        raise NotTextError(
            f"{path} is damaged, locked or not what its name says: {error}"
        ) from error


def _from_bytes(path: Path, data: bytes) -> str:
    if suffix_of(path) == ".pdf":
        from lexloom.text.conversions.pdf import from_pdf

        return from_pdf(path, data)
    if suffix_of(path) == ".docx":
        from lexloom.text.conversions.word import from_word

        check_archive(path, io.BytesIO(data))
        return from_word(data)
    from lexloom.text.conversions.markup import from_mail

    return from_mail(data)
