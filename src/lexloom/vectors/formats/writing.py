"""Writing vectors for other tools."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple, get_args

import numpy as np
from xopen import xopen

from lexloom.arrays import Float32s
from lexloom.atomic import replacing
from lexloom.errors import InputError
from lexloom.rules import one_of
from lexloom.text.files import COMPRESSED, suffix_of
from lexloom.text.types import Word
from lexloom.vectors.formats import binary, projector, text
from lexloom.vectors.records import Format

_NUMBERS_AT_ONCE = 1 << 17


class _Writer(NamedTuple):
    lines: Callable[[list[bytes], Float32s], Iterator[bytes]]
    has_header: bool
    unfit: re.Pattern[str] = re.compile("[ \t\n\r\v\f\ud800-\udfff]")


_WRITERS = {
    "word2vec-text": _Writer(text.lines, True),
    "word2vec-binary": _Writer(binary.lines, True),
    "glove": _Writer(text.lines, False),
    "projector": _Writer(projector.lines, False, re.compile("[\t\n\r\ud800-\udfff]")),
}
_BY_SUFFIX = {".bin": "word2vec-binary", ".tsv": "projector"}


def write_foreign(path: Path, format: Format | None, words: list[Word], vectors: Float32s) -> None:
    name = format or _BY_SUFFIX.get(suffix_of(path), "word2vec-text")
    one_of(*get_args(Format)).check("format", name)
    writer, keys = _WRITERS[name], _keys(list(map(str, words)), name)
    if not np.isfinite(vectors).all():
        raise InputError("Some vectors are not finite, so other tools could not use them.")
    suffix = path.suffix.lower()
    compression: Any = suffix[1:] if suffix in COMPRESSED else None
    step = 1 + _NUMBERS_AT_ONCE // vectors.shape[1]
    with ExitStack() as stack:
        if name == "projector":
            labels = stack.enter_context(replacing(projector.metadata_path(path)))
            labels.write_bytes(b"".join(key + b"\n" for key in keys))
        draft = stack.enter_context(replacing(path))
        file = stack.enter_context(xopen(draft, "wb", format=compression, threads=0))
        file.write(b"%d %d\n" % vectors.shape * writer.has_header)
        for start in range(0, len(keys), step):
            file.write(
                b"".join(writer.lines(keys[start : start + step], vectors[start : start + step]))
            )


def _keys(words: list[str], name: str) -> list[bytes]:
    unfit = _WRITERS[name].unfit
    if unfit.search("".join(words)) or "" in words:
        bad = [word for word in words if not word or unfit.search(word)]
        raise InputError(
            f"The format {name!r} cannot hold {len(bad):,} of the words, such as {bad[0]!r:.40}; "
            "lexloom's own format holds any."
        )
    return list(map(str.encode, words))
