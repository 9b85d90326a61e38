"""Telling a file of vectors by its content, and reading it."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from lexloom.errors import InputError, warn
from lexloom.text.files import read_bytes
from lexloom.vectors.formats import binary, fasttext, projector, text
from lexloom.vectors.formats.rows import Rows, check_claim

_HEADER = re.compile(rb"[ \t]*(-?\d{1,30})[ \t]+(-?\d{1,30})[ \t\r]*(?:\n|\Z)")
_PICKLE = re.compile(rb"\x80[\x02-\x05]|\(?c[\w.]+\n\w+\n|\(dp0\n")


def read_foreign(path: Path, limit: int | None, encoding: str | None) -> dict[str, Any]:
    """The fields of a `Model`."""
    head = next(blocks := read_bytes(path), b"")
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        blocks, encoding = _as_utf8(chain([head], blocks)), None
        head = next(blocks, b"")
    head = head.removeprefix(codecs.BOM_UTF8)
    if b"\n" not in head and b"\r" in head and text.is_text(head.replace(b"\r", b"\n")):
        head, blocks = head.replace(b"\r", b"\n"), (part.replace(b"\r", b"\n") for part in blocks)
    if _PICKLE.match(head):
        raise InputError(
            f"{path} is a pickle, which could run any code and is never opened; if gensim saved "
            "it, export it there with model.wv.save_word2vec_format(path, binary=True)."
        )
    if head.startswith(fasttext.MAGIC):
        rows, fields = fasttext.read(path, chain([head], blocks), limit)
    else:
        rows, fields = _read_rows(path, head, blocks, limit), {}
    words = _decoded(path, rows.keys, encoding or "utf-8")
    if not np.isfinite(rows.vectors).all():
        word = words[np.argmin(np.isfinite(rows.vectors).all(axis=1))]
        raise InputError(f"{path} is damaged: the vector of {word!r:.40} is not finite.")
    fields |= {"index_to_key": words, "vectors": rows.vectors}
    return fields if len(set(words)) == len(words) else _without_repeats(path, fields)


def _read_rows(path: Path, head: bytes, blocks: Iterator[bytes], limit: int | None) -> Rows:
    if header := _HEADER.match(head):
        count, size, head = int(header[1]), int(header[2]), head[header.end() :]
        read = text.read if text.is_text(head) else binary.read
        check_claim(path, count, size, limit, 2 if read is text.read else 4)
        rows = read(path, chain([head], blocks), size, min(count + 1, limit or count + 1))
        if len(rows.keys) != min(count, limit or count) or (limit and len(rows.keys) > count):
            found = "more" if len(rows.keys) > count else f"only {len(rows.keys):,}"
            raise InputError(f"{path} announces {count:,} words but holds {found}.")
        return rows
    if projector.is_projector(path, head):
        return projector.read(path, chain([head], blocks), limit)
    if not head.strip() or not text.is_text(head):
        raise InputError(
            f"{path} is not a lexloom model, nor vectors in the format of word2vec, GloVe or "
            "fastText; 'lexloom train' makes a model."
        )
    return text.read(path, chain([head], blocks), None, limit)


def _as_utf8(blocks: Iterable[bytes]) -> Iterator[bytes]:
    return map(str.encode, codecs.iterdecode(blocks, "utf-16", "replace"))


def _decoded(path: Path, keys: list[bytes], encoding: str) -> list[str]:
    try:
        return [key.decode(encoding) for key in keys]
    except UnicodeError:
        words = [key.decode(encoding, "replace") for key in keys]
    repaired = [
        w for w, key in zip(words, keys, strict=True) if w != key.decode(encoding, "ignore")
    ]
    warn(
        f"Repaired {len(repaired):,} words of {path} that are not valid {encoding}, such as "
        f"{repaired[0]!r:.40}; if the file has another encoding, set the option 'encoding'."
    )
    return words


def _without_repeats(path: Path, fields: dict[str, Any]) -> dict[str, Any]:
    words = fields["index_to_key"]
    first = sorted({word: row for row, word in reversed(list(enumerate(words)))}.values())
    warn(f"{path} repeats {len(words) - len(first):,} words; each keeps its first vector.")
    cut = {name: x[first] for name, x in fields.items() if isinstance(x, np.ndarray)}
    return fields | cut | {"index_to_key": [words[row] for row in first]}
