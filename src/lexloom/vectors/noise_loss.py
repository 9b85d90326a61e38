"""The loss of telling true words from noise words, for scoring held-out text."""

from collections.abc import Iterator

import numpy as np

from lexloom.arrays import Bools, Float32s, Float64s, Int32s, Int64s
from lexloom.corpus.corpus import Corpus
from lexloom.corpus.windows import find_windows
from lexloom.vectors.options import Options
from lexloom.vectors.records import Measures

_FLOATS_AT_ONCE = 1 << 20


def noise_probabilities(counts: Int64s, exponent: float) -> Float64s:
    weights = counts.astype(np.float64) ** exponent
    return np.asarray(weights / weights.sum())


def measure_against_noise(
    corpus: Corpus, inputs: Float32s, outputs: Float32s, options: Options, averaged: bool
) -> Measures:
    """An example is right if no noise word beats its word. `averaged` makes a window just one."""
    seed, negative = options["seed"], options["negative"]
    windows = find_windows(
        corpus, options["window"], options["shrink_windows"], options["sample"], seed
    )
    size, random = windows.shape[1], np.random.default_rng(seed)
    bounds = noise_probabilities(corpus.counts, options["ns_exponent"]).cumsum()[:-1]
    step = 1 + _FLOATS_AT_ONCE // (negative * inputs.shape[1])
    loss, hits, examples = 0.0, 0, 0
    for start in range(0, size, step):
        centres = np.arange(start, min(start + step, size))
        noise = bounds.searchsorted(random.random((len(centres), negative)))
        candidates = outputs[np.column_stack([windows[0, centres], noise])]
        contexts = _contexts(windows, centres, inputs)
        if averaged:
            sums = sum(vectors * inside[:, None] for vectors, inside in contexts)
            sizes = (windows[2] - windows[1])[centres, None]
            contexts = iter([(sums / sizes, np.ones(len(centres), bool))])
        for vectors, inside in contexts:
            scores = np.vecdot(candidates, vectors[:, None])[inside]
            hits += int(np.count_nonzero(scores[:, 0] >= scores.max(axis=1)))
            scores[:, 0] *= -1
            loss += float(np.logaddexp(0, scores).sum(dtype=np.float64))
            examples += len(scores)
    count = examples or 1
    return Measures(loss=loss / count, accuracy=hits / count, tokens=size, examples=examples)


def _contexts(
    windows: Int32s, centres: Int64s, inputs: Float32s
) -> Iterator[tuple[Float32s, Bools]]:
    """For each offset, the vectors of the words there, and which of them are inside the window."""
    firsts, lasts = windows[1:, centres]
    for offset in filter(None, range((firsts - centres).min(), (lasts - centres).max() + 1)):
        places = (centres + offset).clip(firsts, lasts)
        yield inputs[windows[0, places]], places == centres + offset
