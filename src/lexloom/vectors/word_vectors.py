"""`WordVectors`: the queries, with scores, predictions and files."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, cast

from lexloom.errors import InputError
from lexloom.extras import require_extra
from lexloom.rules import READING_RULES, checked, whole_number
from lexloom.showing import Shown
from lexloom.storage import stored_kind
from lexloom.vectors.evaluation.analogies import AnalogyScores, SimilarityFunction, score_analogies
from lexloom.vectors.evaluation.files import Analogies, Pairs, read_test
from lexloom.vectors.evaluation.lookup import MOST_CANDIDATES
from lexloom.vectors.evaluation.pairs import PairScores, score_pairs
from lexloom.vectors.model_file import read_model, write_model
from lexloom.vectors.prediction import word_probabilities
from lexloom.vectors.queries import Queries
from lexloom.vectors.records import Format

if TYPE_CHECKING:
    import torch


class WordVectors(Queries, Shown):
    """Words and their vectors. Words are matched exactly, letter case included."""

    def __repr__(self) -> str:
        return f"<WordVectors: {len(self):,} words, {self.vector_size} dimensions>"

    def predict_output_word(
        self, context: str | Iterable[str | None], topn: int = 10
    ) -> list[tuple[str, float]]:
        """The likeliest words for a context, with probabilities. Only the softmax methods have any.

        For `cbow-hidden` the order counts: give as many words before the gap as after it, with
        None for each place beyond the sentence's end.
        """
        indices = [None if word is None else self.get_index(word) for word in self._listed(context)]
        chances = word_probabilities(self, indices)[None]
        return self._search(lambda some: chances[:, some], [set()], slice(0, len(self)), topn)[0]

    def evaluate_word_analogies(
        self,
        analogies: str | os.PathLike[str],
        restrict_vocab: int = MOST_CANDIDATES,
        case_insensitive: bool = True,
        dummy4unknown: bool = False,
        similarity_function: SimilarityFunction = "3cosadd",
    ) -> AnalogyScores:
        """The accuracy on a file of analogies, the questions of each section, and the coverage.

        Questions with an unknown word are left out, or count as wrong with `dummy4unknown`.
        """
        test = cast(Analogies, read_test(analogies, Analogies))
        return score_analogies(
            self, test, restrict_vocab, case_insensitive, dummy4unknown, similarity_function
        )

    def evaluate_word_pairs(
        self,
        pairs: str | os.PathLike[str],
        delimiter: str | None = None,
        encoding: str | None = None,
        restrict_vocab: int = MOST_CANDIDATES,
        case_insensitive: bool = True,
        dummy4unknown: bool = False,
    ) -> PairScores:
        """How cosines correlate with the ratings in a file of word pairs, and the coverage.

        Pairs with an unknown word are left out, or get the cosine 0 with `dummy4unknown`.
        """
        test = cast(Pairs, read_test(pairs, Pairs, encoding, delimiter))
        return score_pairs(self, test, restrict_vocab, case_insensitive, dummy4unknown)

    def to_torch(self, freeze: bool = False) -> "torch.nn.Embedding":
        """A copy of `vectors` to fine-tune, in which a word's row is `key_to_index[word]`."""
        require_extra("torch", "to_torch")
        import torch

        embedding = torch.nn.Embedding(len(self), self.vector_size, device="meta")
        embedding.weight = torch.nn.Parameter(torch.tensor(self.vectors), requires_grad=not freeze)
        return embedding

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole model to one file. If that fails, an existing file is left as it was."""
        write_model(self, Path(path).expanduser())

    def export(self, path: str | os.PathLike[str], format: Format | None = None) -> None:
        """Write the words and `vectors` for another tool, compressed if the suffix says so.

        By default .bin is "word2vec-binary", .tsv "projector", and any other "word2vec-text".
        """
        from lexloom.vectors.formats.writing import write_foreign

        path = Path(path).expanduser()
        if ".lexloom" in map(str.lower, path.suffixes) or (path.is_file() and stored_kind(path)):
            raise InputError(f"{path} names a lexloom model; export to another file, or use save.")
        write_foreign(path, format, self.index_to_key, self._vectors)


def load(
    path: str | os.PathLike[str],
    *,
    limit: int | None = None,
    mmap: bool | Literal["r"] | None = False,
    encoding: str | None = None,
) -> WordVectors:
    """Read lexloom's own file, or one of word2vec, GloVe or fastText, compressed or not.

    Args:
        path: The format is told by the content.
        limit: Read only so many words, the first.
        mmap: Map lexloom's own file read-only, so that processes share its memory.
        encoding: Of the words in another tool's file. Default: UTF-8.
    """
    checked({"limit": limit, "encoding": encoding}, READING_RULES | {"limit": whole_number(1)})
    if stored_kind(path := Path(path).expanduser()):
        return WordVectors(**read_model(path, limit, bool(mmap)))
    if mmap:
        raise InputError(f"Only lexloom's own files can be mapped; load {path} and save it first.")
    from lexloom.vectors.formats.reading import read_foreign  # loads the decompressors

    return WordVectors(**read_foreign(path, limit, encoding))
