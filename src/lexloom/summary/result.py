"""What `summarize` returns."""

from dataclasses import dataclass, field

from lexloom.arrays import Float64s
from lexloom.showing import Shown
from lexloom.text.types import Document


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    """Exactly `document[start:end]`."""
    source: str | int
    """A file's path, with ":line" for a record; or the text's position among those given."""
    start: int
    end: int
    topic: int | None
    """The topic with the largest share of it. None if it has only function words."""
    score: float
    """Its worth on its own, where the best sentence has 1, and headings and fragments have 0."""

    def __str__(self) -> str:
        """The text on one line."""
        return " ".join(self.text.split())


@dataclass(frozen=True)
class Topic:
    share: float
    """Of the whole text."""
    words: list[str]


@dataclass(frozen=True, eq=False)
class Summary(Shown):
    sentences: list[Sentence]
    """Those picked, in the order of the source."""
    topics: list[Topic]
    """The largest first. A topic's number is its index."""
    keywords: list[str]
    language: str
    all_sentences: list[Sentence] = field(repr=False)
    topic_weights: Float64s = field(repr=False)
    """A row for each of `all_sentences`, with each topic's share of it."""
    documents: list[Document] = field(repr=False)

    def __str__(self) -> str:
        """A line for each sentence."""
        return "\n".join(map(str, self.sentences))
