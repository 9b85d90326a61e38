"""Topics apart from the documents that they were found in."""

import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Unpack

import numpy as np

from lexloom.arrays import Float64s
from lexloom.errors import InputError
from lexloom.rules import whole_number
from lexloom.storage import pack_words, reading_stored, unpack_words, write_stored
from lexloom.text.types import Source
from lexloom.topics.options import ReadingOptions, with_defaults

# Sievert and Shirley's λ: at 1 words rank by their probability in the topic, at 0 by their lift.
_RELEVANCE = 0.6
# A word with less than this share of the first one's probability is not of the topic.
_TRACE = 1e-3


@dataclass(frozen=True)
class Vocabulary:
    """The columns of a matrix of documents."""

    language: str
    stems: list[str]
    words: list[str]
    """Each stem's most frequent word."""
    rarities: Float64s


@dataclass(frozen=True)
class Topic:
    label: str
    share: float
    """The mean of its weight over the documents that have any."""
    words: list[str]
    coherence: float
    """The mean NPMI of those words in the documents, from -1 to 1."""
    stability: float
    """How alike its weights are when it is learnt from each of two halves, from 0 to 1."""


@dataclass(eq=False, repr=False)
class TopicModel:
    """What labels new documents. It holds none of the old ones."""

    vocabulary: Vocabulary
    components: Float64s
    """For each topic, the probability of each of the vocabulary's terms."""
    topics: list[Topic] = field(default_factory=list)
    """A topic's number is its index. Where they were found, the largest came first."""

    @property
    def k(self) -> int:
        return len(self.components)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.k} topics, {len(self.vocabulary.words):,} words>"

    def top_words(self, n: int = 10) -> list[list[str]]:
        """Each topic's most relevant words: likely in it, and likelier than in the others."""
        whole_number(0).check("n", n)
        shares = np.array([topic.share for topic in self.topics])
        ranked = relevant_terms(self.components, shares, n)
        return [[self.vocabulary.words[term] for term in terms] for terms in ranked]

    def transform(self, corpus: Source, **options: Unpack[ReadingOptions]) -> Float64s:
        """A row of topic weights for each document. It sums to 1, or is 0 if no word is known."""
        from lexloom.topics.pipeline import read_and_weigh  # loads Numba

        return read_and_weigh(corpus, self, with_defaults(options, has_model=True))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model, without documents or quotes. A failure leaves an old file as it was."""
        vocabulary = self.vocabulary
        header = {"language": vocabulary.language, "topics": list(map(asdict, self.topics))}
        arrays = {"stems": pack_words(vocabulary.stems), "words": pack_words(vocabulary.words)}
        numbers = {"rarities": vocabulary.rarities, "components": self.components}
        write_stored(Path(path).expanduser(), "topics", header, {**arrays, **numbers})


def load_topics(path: str | os.PathLike[str]) -> TopicModel:
    """Read a file that `Topics.save` or `lexloom topics -o` wrote."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Expected topics or the path of their file, not {path!r:.40}.")
    with reading_stored(Path(path).expanduser(), "topics") as (header, tensors):
        stems, words = unpack_words(tensors["stems"]), unpack_words(tensors["words"])
        rarities, components = tensors["rarities"], tensors["components"]
        topics = [Topic(**topic) for topic in header["topics"]]
        if {(len(topics), len(each)) for each in (stems, words, rarities)} != {components.shape}:
            raise ValueError("the shapes disagree")
        return TopicModel(
            Vocabulary(header["language"], stems, words, rarities), components, topics
        )


def relevant_terms(components: Float64s, shares: Float64s, count: int) -> list[list[int]]:
    overall = shares @ components + 1e-30
    ranked = np.argsort(-components / overall ** (1 - _RELEVANCE), axis=1, kind="stable")[:, :count]
    return [
        terms[row[terms] > _TRACE * row.max()].tolist()
        for row, terms in zip(components, ranked, strict=True)
    ]
