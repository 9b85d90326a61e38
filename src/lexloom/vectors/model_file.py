"""Word vectors in a file of lexloom's own."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from lexloom.corpus.account import Account
from lexloom.storage import pack_words, reading_stored, unpack_words, write_stored
from lexloom.vectors.records import Model

_OPTIONAL_ARRAYS = ("input_vectors", "output_vectors", "counts")
_LAYER = "layers."


def describe(model: Model) -> dict[str, Any]:
    """How the model was trained, ready for JSON."""
    account = asdict(model.account) if model.account else None
    return {"settings": model.settings, "account": account, "history": model.history}


def write_model(model: Model, path: Path) -> None:
    arrays = {name: getattr(model, name) for name in ("vectors", *_OPTIONAL_ARRAYS)}
    arrays |= {_LAYER + name: layer for name, layer in model.layers.items()}
    write_stored(
        path, "vectors", describe(model), {**arrays, "words": pack_words(model.index_to_key)}
    )


def read_model(path: Path) -> dict[str, Any]:
    """The fields of a `Model`."""
    with reading_stored(path, "vectors") as (header, tensors):
        layers = [name for name in tensors if name.startswith(_LAYER)]
        return {
            "index_to_key": unpack_words(tensors["words"]),
            "vectors": tensors["vectors"],
            **{name: tensors.get(name) for name in _OPTIONAL_ARRAYS},
            "layers": {name.removeprefix(_LAYER): tensors[name] for name in layers},
            "settings": header["settings"],
            "history": header["history"],
            "account": header["account"] and Account(**header["account"]),
        }
