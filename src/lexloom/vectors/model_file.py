"""The .lexloom file: safetensors with one JSON header. docs/model-file.md describes it."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from lexloom.atomic import replacing
from lexloom.corpus.account import Account
from lexloom.errors import InputError
from lexloom.vectors.records import Model

FORMAT_VERSION = 1
# One key, because safetensors writes several in a different order each time.
_KEY = "lexloom"
_ARRAYS = ("vectors", "input_vectors", "output_vectors", "counts")
_LAYER = "layers."


def describe(model: Model) -> dict[str, Any]:
    """How the model was trained, ready for JSON."""
    account = asdict(model.account) if model.account else None
    return {"settings": model.settings, "account": account, "history": model.history}


def is_model_file(path: Path) -> bool:
    """Whether the file begins as ours do. It may still be damaged further on."""
    with path.open("rb") as file:
        return f'{{"__metadata__":{{"{_KEY}":'.encode() in file.read(64)


def write_model(model: Model, path: Path) -> None:
    """Write the file atomically. The same model always gives the same bytes."""
    words = json.dumps(model.index_to_key, ensure_ascii=False).encode(errors="surrogatepass")
    arrays = {name: getattr(model, name) for name in _ARRAYS}
    arrays |= {_LAYER + name: layer for name, layer in model.layers.items()}
    arrays["words"] = np.frombuffer(words, np.uint8)
    tensors = {
        name: np.ascontiguousarray(array) for name, array in arrays.items() if array is not None
    }
    header = {"format_version": FORMAT_VERSION, **describe(model)}
    with replacing(path) as draft:
        try:
            save_file(tensors, draft, {_KEY: json.dumps(header)})
        except SafetensorError as error:
            raise OSError(f"Cannot write {path}: {error}.") from error


def read_model(path: Path) -> dict[str, Any]:
    """The fields of a `Model`."""
    if not is_model_file(path):
        raise InputError(f"{path} is not a lexloom model; 'lexloom train' makes one.")
    try:
        with safe_open(path, "numpy") as file:
            header = json.loads((file.metadata() or {})[_KEY])
            if header["format_version"] > FORMAT_VERSION:
                raise InputError(
                    f"{path} has format version {header['format_version']}, "
                    f"but this lexloom reads up to {FORMAT_VERSION}; upgrade lexloom."
                )
            names = file.keys()
            arrays = {name: file.get_tensor(name) for name in _ARRAYS if name in names}
            layers = {name: file.get_tensor(name) for name in names if name.startswith(_LAYER)}
            words = json.loads(file.get_tensor("words").tobytes())
        return {
            "index_to_key": words,
            "vectors": arrays.pop("vectors"),
            **arrays,
            "layers": {name.removeprefix(_LAYER): layer for name, layer in layers.items()},
            "settings": header["settings"],
            "history": header["history"],
            "account": header["account"] and Account(**header["account"]),
        }
    except InputError:
        raise
    except (SafetensorError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged or cut short.") from error
