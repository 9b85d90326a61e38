"""Which files are converted, and by what. Each library is loaded only for a file that needs it."""

import io
from pathlib import Path

from lexloom.errors import InputError
from lexloom.extras import require_extra
from lexloom.text.files import (
    UnreadableError,
    check_archive,
    decode,
    limited,
    read_bytes,
    suffix_of,
)

_MARKDOWN = {".md", ".markdown"}
_MARKUP = _MARKDOWN | {".html", ".htm", ".xhtml", ".xml"}
_UNREAD = {".doc", ".rtf", ".odt", ".pages", ".ppt", ".pptx", ".epub"}
CONVERTED = _MARKUP | _UNREAD | {".eml", ".pdf", ".docx"}


def convert(path: Path, encoding: str | None) -> str:
    if (suffix := suffix_of(path)) in _UNREAD:
        raise UnreadableError(
            f"{path} is of a kind that is not read; save it as .docx, PDF or text."
        )
    if suffix in (".pdf", ".docx"):
        require_extra("documents", f"Reading {path}")
    try:
        text = _from_markup(path, encoding) if suffix in _MARKUP else _from_bytes(path)
    except (InputError, MemoryError, OSError):
        raise
    # The libraries raise whatever their parsers meet, with no common base.
    except Exception as error:
        raise UnreadableError(
            f"{path} is damaged, locked or not what its name says: {error}"
        ) from error
    if not text and path.stat().st_size:
        raise UnreadableError(f"{path} has no text outside its markup, code and navigation.")
    return text


def _from_markup(path: Path, encoding: str | None) -> str:
    from lexloom.text.conversions.markup import from_html, from_markdown, from_xml

    text, suffix = "".join(limited(path, decode(path, encoding))), suffix_of(path)
    return (from_markdown if suffix in _MARKDOWN else from_xml if suffix == ".xml" else from_html)(
        text
    )


def _from_bytes(path: Path) -> str:
    data = b"".join(limited(path, read_bytes(path)))
    if suffix_of(path) == ".pdf":
        from lexloom.text.conversions.pdf import from_pdf

        return from_pdf(path, data)
    if suffix_of(path) == ".docx":
        from lexloom.text.conversions.word import from_word

        check_archive(path, io.BytesIO(data))
        return from_word(data)
    from lexloom.text.conversions.markup import from_mail

    return from_mail(data)
