"""Training several methods on one corpus, and scoring them side by side."""

import os
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Unpack, get_args

from lexloom.errors import InputError, UnknownWordError, warn
from lexloom.rules import checked, one_of
from lexloom.showing import Shown
from lexloom.text.types import Source
from lexloom.vectors.evaluation.by_frequency import scores_by_frequency
from lexloom.vectors.evaluation.files import read_test
from lexloom.vectors.methods import RECIPES, with_defaults
from lexloom.vectors.options import RULES, GivenOptions, Method, Options
from lexloom.vectors.word_vectors import WordVectors

# Where in the vocabulary the default probe words lie, as shares of it.
_PROBE_PLACES = (0.02, 0.05, 0.15)
_NEIGHBOURS = 5


@dataclass(frozen=True)
class Trial:
    """One method's part of a comparison."""

    vectors: WordVectors
    seconds: float
    """Without reading the corpus."""
    scores: dict[str, dict[str, float]]
    """For each test file: "all", "frequent", "rare" and "coverage"."""
    neighbours: dict[str, list[str]]


class Comparison(dict[Method, Trial], Shown):
    """Each method's trial, in the order of training."""

    def as_data(self) -> dict[str, dict[str, Any]]:
        """Without the vectors, ready for JSON."""
        return {method: _as_data(trial) for method, trial in self.items()}

    def neighbours(self) -> dict[str, list[list[str]]]:
        """For each probe, each method's neighbours of it."""
        trials = list(self.values())
        return {word: [one.neighbours[word] for one in trials] for word in trials[0].neighbours}


def compare(
    corpus: Source,
    methods: Iterable[Method] | None = None,
    *,
    tests: Iterable[str | os.PathLike[str]] = (),
    probes: Iterable[str] = (),
    progress: bool = False,
    **options: Unpack[GivenOptions],
) -> Comparison:
    """Read a corpus once, and train and score each method on it.

    Args:
        corpus: As for `train`.
        methods: By default all seven.
        tests: Files of analogies or of rated pairs.
        probes: Words whose neighbours to list. By default three of the corpus's.
        progress: As for `train`.
        **options: As for `train`. Each goes to the methods that can honour it.
    """
    from lexloom.vectors.pipeline import learn, window_in_words
    from lexloom.vectors.progress import reporting
    from lexloom.vectors.reading import read

    plans = _plans(_available() if methods is None else _listed(methods), options)
    files = {str(path): read_test(path) for path in _listed(tests)}
    trials = Comparison()
    with reporting(progress) as reporter:
        # All read alike, except that some need the documents.
        tokens = read(corpus, max(plans.values(), key=lambda o: "word_weights" in o), reporter)
        words = _known_probes(_listed(probes), tokens.words)
        for method, plan in plans.items():
            window_in_words(tokens, method, plan)  # so that a refusal comes before any training
        for method, plan in plans.items():
            import_module(f"lexloom.vectors.{RECIPES[method].module}")  # before the clock starts
            started = time.perf_counter()
            vectors = learn(tokens, method, plan, reporter)
            trials[method] = Trial(
                vectors,
                time.perf_counter() - started,
                {name: scores_by_frequency(vectors, test) for name, test in files.items()},
                {w: [n for n, _ in vectors.most_similar(w, topn=_NEIGHBOURS)] for w in words},
            )
    return trials


def _as_data(trial: Trial) -> dict[str, Any]:
    record = dict(trial.vectors.kept_epoch or {})
    return {
        "seconds": trial.seconds,
        "parameters": trial.vectors.parameter_count,
        **{name: x for name, x in record.items() if name.endswith(("loss", "accuracy"))},
        "scores": trial.scores,
        "neighbours": trial.neighbours,
    }


def _listed(items: Iterable[Any]) -> list[Any]:
    return [items] if isinstance(items, str | os.PathLike) else list(items)


def _available() -> list[Method]:
    if find_spec("torch"):
        return list(RECIPES)
    warn("Four methods are left out, since they need PyTorch: pip install '.[torch]'.")
    return [method for method, recipe in RECIPES.items() if not recipe.needs_torch]


def _plans(methods: list[Method], given: Mapping[str, object]) -> dict[Method, Options]:
    if not methods:
        raise InputError("Give at least one method to compare.")
    for method in methods:
        one_of(*get_args(Method)).check("methods", method)
    chosen = checked(given, RULES)
    for name, value in chosen.items():
        lacking = [method for method in methods if not RECIPES[method].honours(name, value)]
        if lacking == methods:
            raise InputError(f"None of these methods can have {name!r} set to {value!r}.")
        if lacking:
            warn(f"The option {name!r} does not apply to {', '.join(lacking)}.")
    return {
        method: with_defaults(
            method, {name: x for name, x in chosen.items() if RECIPES[method].honours(name, x)}
        )
        for method in methods
    }


def _known_probes(probes: list[str], words: list[Any]) -> list[str]:
    if not probes:
        return list(dict.fromkeys(words[int(place * len(words))] for place in _PROBE_PLACES))
    from lexloom.text.words import fold_word

    known = set(words)
    keys = [probe if probe in known else fold_word(str(probe)) for probe in probes]
    for key in keys:
        if key not in known:
            raise UnknownWordError(key, words)
    return keys
