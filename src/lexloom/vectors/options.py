"""The options of `train`: their meaning, their limits and their defaults."""

import difflib
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, Literal, TypedDict, cast, get_args

from lexloom.cores import usable_cores
from lexloom.errors import InputError
from lexloom.text.types import Tokenizer, TokenizerName

Method = Literal["skipgram", "cbow"]
Table = Literal["mean", "input", "output"]

# The most workers that the benchmarks show to keep the quality of one.
MOST_DEFAULT_WORKERS = 8


class PlainOptions(TypedDict, total=False):
    """Options that are left out, or None, take their defaults.

    Attributes:
        vector_size: Numbers in a word's vector. Default: 100.
        window: Farthest distance from a word to its context. Default: 5 for skipgram, 8 for cbow.
        min_count: Words seen fewer times are dropped. Default: 5.
        max_final_vocab: Keep at most this many words, the most frequent. Default: no limit.
        negative: Noise words for each example. Default: 5.
        ns_exponent: Noise words are drawn by their count to this power. Default: 0.75.
        sample: Words above this share of the text are thinned out; 0 keeps all. Default: by corpus.
        alpha: The learning rate at the start; it falls to nothing. Default: 0.05.
        epochs: Passes over the text. Default: more for a small corpus than for a large one.
        shrink_windows: Narrow each window at random, so that near words weigh more. Default: on.
        table: Which trained table gives the vectors. Default: input for skipgram, mean for cbow.
        center: Subtract the mean of all vectors from each. Default: on.
        seed: The same seed and workers give the same model. Default: 1.
        workers: Threads. Default: the usable cores, at most 8.
        encoding: The encoding of the files. Default: detected for each.
        column: Read JSON Lines, with the text in this field. Default for .jsonl files: text.
    """

    vector_size: int
    window: int
    min_count: int
    max_final_vocab: int | None
    negative: int
    ns_exponent: float
    sample: float
    alpha: float
    epochs: int
    shrink_windows: bool
    table: Table
    center: bool
    seed: int
    workers: int
    encoding: str | None
    column: str | None


class Options(PlainOptions, total=False):
    """All options, with the one that can be a function and so has no plain flag.

    Attributes:
        tokenizer: "words" (the default), "whitespace", or a function from a line to its tokens.
    """

    tokenizer: Tokenizer


_DEFAULTS: Options = {
    "vector_size": 100,
    "min_count": 5,
    "max_final_vocab": None,
    "negative": 5,
    "ns_exponent": 0.75,
    "alpha": 0.05,
    "shrink_windows": True,
    "center": True,
    "seed": 1,
    "tokenizer": "words",
    "encoding": None,
    "column": None,
}
_METHOD_DEFAULTS: dict[Method, Options] = {
    "skipgram": {"window": 5, "table": "input"},
    "cbow": {"window": 8, "table": "mean"},
}
_WHOLE_NUMBERS = {
    "vector_size": (1, 10_000),
    "window": (1, 10**9),
    "min_count": (0, 10**18),
    "max_final_vocab": (1, 10**18),
    "negative": (1, 500),
    "epochs": (1, 10**6),
    "seed": (0, 2**64),
    "workers": (1, 1024),
}
_NUMBERS = {"ns_exponent": (-10, 10), "sample": (0, 10**18), "alpha": (1e-9, 1000)}
_CHOICES = {
    "method": get_args(Method),
    "table": get_args(Table),
    "tokenizer": get_args(TokenizerName),
    "shrink_windows": (True, False),
    "center": (True, False),
}


def with_defaults(method: Method, given: Mapping[str, object]) -> Options:
    """Check the given options and add the defaults that do not depend on the corpus."""
    for name in given.keys() - Options.__annotations__.keys():
        guess = difflib.get_close_matches(name, Options.__annotations__, 1, cutoff=0)[0]
        raise InputError(f"There is no option {name!r}; the closest is {guess!r}.")
    _checked("method", method)
    chosen = {name: _checked(name, value) for name, value in given.items() if value is not None}
    workers = {"workers": min(usable_cores(), MOST_DEFAULT_WORKERS)}
    return cast(Options, {**_DEFAULTS, **_METHOD_DEFAULTS[method], **workers, **chosen})


def fit_to_corpus(method: Method, options: Options, tokens: int, words: int) -> Options:
    """Add the defaults that depend on the corpus. docs/benchmarks.md has the evidence."""
    epochs = (15 if method == "cbow" else 10) * (17e6 / tokens) ** 0.15
    # With few words, all are frequent, and thinning them at a fixed share would leave nothing.
    sample = min(max(2 / words, 1e-4), 0.5)
    return {"epochs": max(round(epochs), 3), "sample": sample, **options}


def _checked(name: str, value: Any) -> object:
    """The value as a plain Python one, or an error that says what is allowed."""
    if limits := _WHOLE_NUMBERS.get(name) or _NUMBERS.get(name):
        whole, (least, most) = name in _WHOLE_NUMBERS, limits
        is_number = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
        if is_number and least <= value <= most:
            return int(value) if whole else float(value)
        allowed = f"a {'whole ' * whole}number " + (
            f"from {least:,} to {most:,}" if most < 10**18 else f"of at least {least}"
        )
    elif name in _CHOICES:
        if name == "tokenizer" and callable(value):
            return value
        if value in _CHOICES[name]:
            return _CHOICES[name][_CHOICES[name].index(value)]
        allowed = " or ".join(map(repr, _CHOICES[name]))
    elif name == "encoding":
        try:
            b"x".decode(value, "replace")
        except (LookupError, TypeError):
            allowed = "the name of a text encoding, such as 'utf-8'"
        else:
            return value
    elif isinstance(value, str):
        return value
    else:
        allowed = "a string"
    raise InputError(f"The option {name!r} must be {allowed}, not {value!r:.40}.")
