"""lexloom's own files: safetensors with one JSON header. docs/model-file.md describes them."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from lexloom.arrays import Bytes
from lexloom.atomic import replacing
from lexloom.errors import InputError

Kind = Literal["vectors", "topics", "checkpoint"]
Tensors = dict[str, NDArray[Any]]

FORMAT_VERSION = 1
# One key, because safetensors writes several in a different order each time.
_KEY = "lexloom"
_TYPES = {"U8": "u1", "I32": "<i4", "U32": "<u4", "I64": "<i8", "F32": "<f4", "F64": "<f8"}
_ABOUT = {
    "vectors": "word vectors, which 'lexloom train' writes and lexloom.load opens",
    "topics": "topics, which 'lexloom topics -o' writes and lexloom.load_topics opens",
    "checkpoint": "a checkpoint, which 'lexloom train --resume' goes on from",
}


def stored_kind(path: Path) -> str | None:
    """What the file holds, if it begins as ours do. It may still be damaged further on."""
    if path.is_fifo():  # looking would use it up
        return None
    with path.open("rb") as file:
        start = file.read(128).replace(b"\\", b"")
    if f'{{"__metadata__":{{"{_KEY}":'.encode() not in start:
        return None
    return next((kind for kind in _ABOUT if f'"kind": "{kind}"'.encode() in start), "vectors")


def write_stored(
    path: Path, kind: Kind, header: dict[str, Any], arrays: Mapping[str, NDArray[Any] | None]
) -> None:
    """Write the file atomically. The same contents always give the same bytes."""
    tensors = {name: np.ascontiguousarray(x) for name, x in arrays.items() if x is not None}
    text = json.dumps({"format_version": FORMAT_VERSION, "kind": kind, **header})
    with replacing(path) as draft:
        try:
            save_file(tensors, draft, {_KEY: text})
        except SafetensorError as error:
            raise OSError(f"Cannot write {path}: {error}.") from error


@contextmanager
def reading_stored(
    path: Path, kind: Kind, mapped: bool = False
) -> Iterator[tuple[dict[str, Any], Tensors]]:
    """The header and the tensors. What the block misses in them counts as damage to the file."""
    if (found := stored_kind(path)) != kind:
        holds = f"holds {_ABOUT[found]}," if found else "is not a lexloom model: it holds"
        raise InputError(f"{path} {holds} {'not' if found else 'no'} {_ABOUT[kind]}.")
    try:
        with safe_open(path, "numpy") as file:
            header = json.loads((file.metadata() or {})[_KEY])
            if header["format_version"] > FORMAT_VERSION:
                raise InputError(
                    f"{path} has format version {header['format_version']}, "
                    f"but this lexloom reads up to {FORMAT_VERSION}; upgrade lexloom."
                )
            names = file.keys()
            yield (
                header,
                _mapped(path) if mapped else {name: file.get_tensor(name) for name in names},
            )
    except InputError:
        raise
    except (SafetensorError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged or cut short.") from error


def _mapped(path: Path) -> Tensors:
    """Read-only views of a file that safetensors has checked. It has no such views itself."""
    data = np.asarray(np.memmap(path, mode="r"))
    start = 8 + int(data[:8].view("<u8")[0])
    entries = json.loads(data[8:start].tobytes())
    return {
        name: data[start:][slice(*entry["data_offsets"])]
        .view(_TYPES[entry["dtype"]])
        .reshape(entry["shape"])
        for name, entry in entries.items()
        if name != "__metadata__"
    }


def pack_words(words: list[Any]) -> Bytes:
    text = json.dumps(words, ensure_ascii=False)
    return np.frombuffer(text.encode(errors="surrogatepass"), np.uint8)


def unpack_words(packed: Bytes) -> list[Any]:
    return list(json.loads(packed.tobytes()))
