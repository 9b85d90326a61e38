"""What `find_topics` returns."""

import os
from dataclasses import KW_ONLY, asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from lexloom.arrays import Float64s, Int64s
from lexloom.showing import Shown
from lexloom.summary.result import Sentence
from lexloom.text.types import Document
from lexloom.topics.model import TopicModel
from lexloom.writing import write_csv

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# From this stability up, a topic is taken to be in the corpus and not a matter of chance.
STABLE = 0.5


class Candidate(NamedTuple):
    """A number of topics that k="auto" tried."""

    k: int
    stability: float
    """The mean over the topics."""
    score: float


class Group(NamedTuple):
    documents: int
    """Those that have a topic, over which the shares are taken."""
    shares: list[float]


@dataclass(eq=False, repr=False)
class Topics(TopicModel, Shown):
    """A model, and what it says of a collection."""

    _: KW_ONLY
    documents: list[Document]
    document_topics: Float64s
    """A row for each document, with each topic's share of it; zeros if it has no known word."""
    matrix: "csr_array"
    """The tf-idf weights that were factorised."""
    quotes: list[list[Sentence]]
    """For each topic, a summary in sentences from its documents."""
    evidence: list[Candidate]
    """Empty unless k was "auto"."""

    @property
    def main_topics(self) -> Int64s:
        """Each document's heaviest topic, or -1 if it has none."""
        return np.where(self.document_topics.any(axis=1), self.document_topics.argmax(axis=1), -1)

    @property
    def has_stable_topics(self) -> bool:
        return any(topic.stability >= STABLE for topic in self.topics)

    @property
    def groups(self) -> dict[str, Group]:
        """The topics' shares in each group of `group_by`, the largest group first."""
        members: dict[str, list[int]] = {}
        has_topic = self.main_topics >= 0
        for row, document in enumerate(self.documents):
            if document.group is not None:
                members.setdefault(document.group, []).append(row)
        return {
            name: Group(
                int(has_topic[rows].sum()), mean_shares(self.document_topics[rows]).tolist()
            )
            for name, rows in sorted(members.items(), key=lambda item: -has_topic[item[1]].sum())
        }

    def __str__(self) -> str:
        """A line for each topic."""
        return "\n".join(
            f"Topic {number} ({topic.share:.0%}): {', '.join(topic.words)}"
            for number, topic in enumerate(self.topics)
        )

    def as_data(self) -> dict[str, Any]:
        """All but the documents' texts, ready for JSON."""
        return {
            "k": self.k,
            "language": self.vocabulary.language,
            "topics": [
                {**asdict(topic), "quotes": list(map(asdict, quotes))}
                for topic, quotes in zip(self.topics, self.quotes, strict=True)
            ],
            "has_stable_topics": self.has_stable_topics,
            "evidence": [candidate._asdict() for candidate in self.evidence],
            "groups": {name: group._asdict() for name, group in self.groups.items()},
            "sources": [document.source for document in self.documents],
            "document_topics": self.document_topics.round(6).tolist(),
        }

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Write a row for each document: its source, any group, its topics' weights, its text."""
        grouped = self.documents[0].group is not None
        labels = [f"{number}: {topic.label}" for number, topic in enumerate(self.topics)]
        parts = self.documents, self.main_topics.tolist(), self.document_topics.round(4).tolist()
        rows = (
            [source, *[group] * grouped, main if main >= 0 else "", *weights, text]
            for (source, text, _, group), main, weights in zip(*parts, strict=True)
        )
        header = ["source", *["group"] * grouped, "topic", *labels, "text"]
        write_csv(Path(path).expanduser(), header, rows)


def mean_shares(weights: Float64s) -> Float64s:
    """Each topic's mean weight over the rows that have any."""
    return np.asarray(weights.sum(axis=0) / (weights.sum() or 1))
