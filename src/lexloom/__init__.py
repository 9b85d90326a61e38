"""Learn word vectors, topics and summaries from your own text, offline."""

from typing import TYPE_CHECKING

from lexloom.errors import (
    DivergenceError,
    InputError,
    InputWarning,
    LexloomError,
    MissingExtraError,
    UnknownWordError,
)
from lexloom.extras import require_extra
from lexloom.summary.result import Summary
from lexloom.summary.summarizing import summarize, summarize_each
from lexloom.topics.finding import find_topics
from lexloom.topics.model import TopicModel, load_topics
from lexloom.topics.result import Topics
from lexloom.vectors.comparison import compare
from lexloom.vectors.training import find_phrases, train
from lexloom.vectors.word_vectors import WordVectors, load

if TYPE_CHECKING:
    from lexloom.nmf.estimator import NMF as NMF

# Without NMF, so that `import *` does not need scikit-learn.
__all__ = [
    "DivergenceError",
    "InputError",
    "InputWarning",
    "LexloomError",
    "MissingExtraError",
    "Summary",
    "TopicModel",
    "Topics",
    "UnknownWordError",
    "WordVectors",
    "compare",
    "find_phrases",
    "find_topics",
    "load",
    "load_topics",
    "summarize",
    "summarize_each",
    "train",
]


def __getattr__(name: str) -> type:
    if name != "NMF":
        raise AttributeError(f"module 'lexloom' has no attribute {name!r}")
    require_extra("sklearn", "lexloom.NMF")
    from lexloom.nmf.estimator import NMF

    return NMF
