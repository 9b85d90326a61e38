"""Word vectors in a file of lexloom's own."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from lexloom.corpus.account import Account
from lexloom.storage import pack_words, reading_stored, unpack_words, write_stored
from lexloom.text.phrases import Phrases
from lexloom.vectors.records import Model
from lexloom.vectors.subwords import Subwords

_OPTIONAL_ARRAYS = ("input_vectors", "output_vectors", "counts")
_NGRAM_ARRAYS = ("vectors", "offset", "hashes", "rows")
_LAYER = "layers."


def describe(model: Model) -> dict[str, Any]:
    """How the model was trained, ready for JSON."""
    account = asdict(model.account) if model.account else None
    return {"settings": model.settings, "account": account, "history": model.history}


def write_model(model: Model, path: Path) -> None:
    arrays = {name: getattr(model, name) for name in ("vectors", *_OPTIONAL_ARRAYS)}
    arrays |= {_LAYER + name: layer for name, layer in model.layers.items()}
    arrays["words"] = pack_words(model.index_to_key)
    arrays["phrases"] = pack_words(model.phrases.as_data()) if model.phrases else None
    if subwords := model.subwords:
        arrays["ngrams.sizes"] = np.array([subwords.min_n, subwords.max_n], np.int64)
        arrays |= {f"ngrams.{name}": getattr(subwords, name) for name in _NGRAM_ARRAYS}
    write_stored(path, "vectors", describe(model), arrays)


def read_model(path: Path, limit: int | None, mapped: bool) -> dict[str, Any]:
    """The fields of a `Model`."""
    with reading_stored(path, "vectors", mapped or limit is not None) as (header, tensors):

        def tensor(name: str, rows: int | None = None) -> Any:
            found = tensors[name][:rows] if name in tensors else None
            return found if found is None or mapped or limit is None else found.copy()

        layers = [name for name in tensors if name.startswith(_LAYER)]
        fields = {
            "index_to_key": unpack_words(tensors["words"])[:limit],
            "vectors": tensor("vectors", limit or len(tensors["vectors"])),
            **{name: tensor(name, limit) for name in _OPTIONAL_ARRAYS},
            "layers": {
                name.removeprefix(_LAYER): tensor(name, limit if "output" in name else None)
                for name in layers
            },
            "settings": header["settings"],
            "history": header["history"],
            "account": header["account"] and Account(**header["account"]),
        }
        if "phrases" in tensors:
            fields["phrases"] = Phrases.from_data(unpack_words(tensors["phrases"]))
        if "ngrams.sizes" in tensors:
            arrays = {name: tensor(f"ngrams.{name}") for name in _NGRAM_ARRAYS}
            fields["subwords"] = Subwords(*tensors["ngrams.sizes"].tolist(), **arrays)
        return fields
