"""The options of `train`: their meaning, their limits and their defaults."""

from collections.abc import Mapping
from typing import Literal, TypedDict, cast, get_args

from lexloom.cores import usable_cores
from lexloom.rules import READING_RULES, Rule, checked, number, one_of, whole_number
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
_NAMED_TOKENIZER = one_of(*get_args(TokenizerName))
_RULES = READING_RULES | {
    "vector_size": whole_number(1, 10_000),
    "window": whole_number(1, 10**9),
    "min_count": whole_number(0),
    "max_final_vocab": whole_number(1),
    "negative": whole_number(1, 500),
    "epochs": whole_number(1, 10**6),
    "seed": whole_number(0),
    "workers": whole_number(1, 1024),
    "ns_exponent": number(-10, 10),
    "sample": number(0),
    "alpha": number(1e-9, 1000),
    "table": one_of(*get_args(Table)),
    "shrink_windows": one_of(True, False),
    "center": one_of(True, False),
    "tokenizer": Rule(
        _NAMED_TOKENIZER.allowed, lambda value: callable(value) or _NAMED_TOKENIZER.accepts(value)
    ),
}


def with_defaults(method: Method, given: Mapping[str, object]) -> Options:
    """Check the given options and add the defaults that do not depend on the corpus."""
    one_of(*get_args(Method)).check("method", method)
    chosen = checked(given, _RULES)
    workers = {"workers": min(usable_cores(), MOST_DEFAULT_WORKERS)}
    return cast(Options, {**_DEFAULTS, **_METHOD_DEFAULTS[method], **workers, **chosen})


def fit_to_corpus(method: Method, options: Options, tokens: int, words: int) -> Options:
    """Add the defaults that depend on the corpus. docs/benchmarks.md has the evidence."""
    epochs = (15 if method == "cbow" else 10) * (17e6 / tokens) ** 0.15
    # With few words, all are frequent, and thinning them at a fixed share would leave nothing.
    sample = min(max(2 / words, 1e-4), 0.5)
    return {"epochs": max(round(epochs), 3), "sample": sample, **options}
