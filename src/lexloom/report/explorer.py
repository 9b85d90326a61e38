"""What the page that explores word vectors shows."""

import base64
from typing import Any

import numpy as np

from lexloom.arrays import unit_rows
from lexloom.errors import InputError
from lexloom.report.curves import loss_chart
from lexloom.report.layout import lay_out
from lexloom.report.room import how_many_fit, shortened, size_of
from lexloom.topics.clusters import k_means
from lexloom.vectors.word_vectors import WordVectors

_MOST_ON_MAP, _BYTES_A_POINT, _COLOURS, _LONGEST_WORD = 2500, 20, 12, 200
_SETTINGS = ("method", "window", "epochs")


def contents(model: WordVectors, room: int) -> dict[str, Any]:
    if not len(model):
        raise InputError("The model has no words to explore.")
    sizes = (size_of(str(word)[:_LONGEST_WORD]) + model.vector_size * 4 // 3 + 1 for word in model)
    count = max(how_many_fit(sizes, room - _MOST_ON_MAP * _BYTES_A_POINT), 1)
    vectors = unit_rows(np.nan_to_num(model.vectors[:count], posinf=0, neginf=0))
    # A byte for each number moves a cosine by about 0.001.
    peaks = np.maximum(abs(vectors).max(axis=1, keepdims=True), 1e-30)
    packed = np.rint(vectors / peaks * 127).astype(np.int8)
    mapped = vectors[:_MOST_ON_MAP]
    colours = k_means(mapped, min(_COLOURS, 1 + len(mapped) // 10), np.random.default_rng(0))
    return {
        "model": model,
        "settings": {n: shortened(model.settings[n], 40) for n in _SETTINGS if n in model.settings},
        "held": count,
        "mapped": len(mapped),
        "chart": loss_chart(model),
        "data": {
            "words": [str(word)[:_LONGEST_WORD] for word in model.index_to_key[:count]],
            "vectors": base64.b64encode(packed.tobytes()).decode(),
            "points": np.rint(lay_out(mapped) * 10_000).astype(int).tolist(),
            "colours": colours.tolist(),
        },
    }
