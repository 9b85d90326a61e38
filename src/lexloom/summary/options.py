"""The options of `summarize`: their meaning and their limits."""

import os
from collections.abc import Mapping
from typing import Literal, TypedDict, cast, get_args

from lexloom.errors import InputError
from lexloom.rules import READING_RULES, STRING, Rule, checked, number, one_of, whole_number
from lexloom.vectors.word_vectors import WordVectors, load

Weighting = Literal["tfidf", "binary", "normalized"]


class PlainOptions(TypedDict, total=False):
    """Options that are left out, or None, take their defaults.

    Attributes:
        words: At most this many words.
        sentences: This many sentences. Default, if no length is given: by the text's length.
        ratio: This share of the sentences, up to 1.
        query: A question or some words to steer the summary to.
        topic: Keep the sentences of this topic. Topics count from 0, the largest first.
        threshold: The least share of a sentence that its topic must have. Default: 0.3.
        weighting: How words are weighted for the topics. Default: tfidf.
        language: A code such as de, or a name such as german. Default: detected.
        seed: The same seed gives the same topics. Default: 1.
        encoding: The encoding of the files. Default: detected for each.
        column: The column of a table that holds the text. Default: the obvious one.
    """

    words: int | None
    sentences: int | None
    ratio: float | None
    query: str | None
    topic: int | None
    threshold: float
    weighting: Weighting
    language: str | None
    seed: int
    encoding: str | None
    column: str | None


class Options(PlainOptions, total=False):
    """All options, with those whose flags the command declares itself.

    Attributes:
        k: The number of topics. Default: by the text's length.
        vectors: Word vectors, or the path of a model file. Words near the query's then match too.
    """

    k: int | None
    vectors: WordVectors | str | os.PathLike[str] | None


_DEFAULTS: Options = {"threshold": 0.3, "weighting": "tfidf", "seed": 1}
_RULES = READING_RULES | {
    "words": whole_number(1),
    "sentences": whole_number(1),
    "ratio": number(1e-9, 1)._replace(allowed="a number above 0 and at most 1"),
    "query": STRING,
    "topic": whole_number(0),
    "threshold": number(0, 1),
    "k": whole_number(1, 200),
    "weighting": one_of(*get_args(Weighting)),
    "language": STRING,
    "seed": whole_number(0),
    "vectors": Rule(
        "word vectors or a path", lambda value: isinstance(value, WordVectors | str | os.PathLike)
    ),
}


def with_defaults(given: Mapping[str, object]) -> Options:
    """Check the given options and add the defaults that do not depend on the text."""
    chosen = checked(given, _RULES)
    if len(chosen.keys() & {"words", "sentences", "ratio"}) > 1:
        raise InputError("Give only one of the options 'words', 'sentences' and 'ratio'.")
    for name, needed in ("vectors", "query"), ("threshold", "topic"):
        if name in chosen and needed not in chosen:
            raise InputError(f"The option {name!r} has no effect without the option {needed!r}.")
    if isinstance(chosen.get("vectors"), str | os.PathLike):
        chosen["vectors"] = load(chosen["vectors"])
    return cast(Options, {**_DEFAULTS, **chosen})
