"""The options of `find_topics`: their meaning and their limits."""

from collections.abc import Mapping
from typing import Literal, TypedDict, cast, get_args

from lexloom.cores import usable_cores
from lexloom.errors import InputError
from lexloom.rules import READING_RULES, STRING, Rule, checked, one_of, whole_number
from lexloom.text.types import Division

MOST_TOPICS = 500


class ReadingOptions(TypedDict, total=False):
    """Options that are left out, or None, take their defaults.

    Attributes:
        column: The column of a table that holds the text. Default: the obvious one.
        documents: How a plain file divides into documents. Default: lines, if it stands alone.
        encoding: The encoding of the files. Default: detected for each.
    """

    column: str | None
    documents: Division | None
    encoding: str | None


class PlainOptions(ReadingOptions, total=False):
    """Options that are left out, or None, take their defaults.

    Attributes:
        language: A code such as de, or a name such as german. Default: detected.
        stop_words: Further words to ignore, such as your company's name.
        seed: The same seed gives the same topics. Default: 1.
        workers: Threads. They do not change the result. Default: the usable cores.
    """

    language: str | None
    stop_words: list[str] | None
    seed: int
    workers: int


class Options(PlainOptions, total=False):
    k: int | Literal["auto"]


_COUNT = whole_number(1, MOST_TOPICS)
_RULES = READING_RULES | {
    "k": Rule(
        f"{_COUNT.allowed}, or 'auto'",
        lambda value: _COUNT.accepts(value) or value == "auto",
        lambda value: value if isinstance(value, str) else int(value),
    ),
    "documents": one_of(*get_args(Division)),
    "language": STRING,
    "stop_words": Rule(
        "a list of words",
        lambda words: (
            isinstance(words, list | tuple | set | frozenset) and all(map(STRING.accepts, words))
        ),
        sorted,
    ),
    "seed": whole_number(0),
    "workers": whole_number(1, 1024),
}


def with_defaults(given: Mapping[str, object], has_model: bool = False) -> Options:
    chosen = checked(given, _RULES)
    for name in ("k", "language", "stop_words", "seed") if has_model else ():
        if chosen.get(name, "auto") != "auto":
            raise InputError(
                f"A saved model has its topics already; leave out the option {name!r}."
            )
    return cast(Options, {"k": "auto", "seed": 1, "workers": usable_cores(), **chosen})
