"""Answering "a is to b as c is to what?" for many questions at once."""

from itertools import compress, pairwise
from typing import Literal, NamedTuple, TypedDict

import numpy as np

from lexloom.arrays import Bools, Float32s, Int64s, unit_rows
from lexloom.rules import one_of
from lexloom.vectors.evaluation.files import Analogies
from lexloom.vectors.evaluation.lookup import UNKNOWN, Lookup, look_up
from lexloom.vectors.records import Model

# Our names, then gensim's for the same two.
SimilarityFunction = Literal["3cosadd", "3cosmul", "most_similar", "most_similar_cosmul"]
Question = tuple[str, str, str, str]

_MULTIPLIES = {
    "3cosadd": False,
    "3cosmul": True,
    "most_similar": False,
    "most_similar_cosmul": True,
}
# So that a block of scores stays in the processor's cache.
_CANDIDATES_AT_ONCE, _QUESTIONS_AT_ONCE = 4096, 32


class Section(TypedDict):
    section: str
    correct: list[Question]
    incorrect: list[Question]
    unknown: list[Question]
    """The questions with a word that the model lacks."""


class AnalogyScores(NamedTuple):
    accuracy: float
    sections: list[Section]
    """The last holds all questions."""

    @property
    def coverage(self) -> float:
        """The share of the questions whose four words are known."""
        total = self.sections[-1]
        unknown = set(total["unknown"])
        known = sum(question not in unknown for question in total["correct"] + total["incorrect"])
        return known / (known + len(total["unknown"]))

    def __repr__(self) -> str:
        return f"<AnalogyScores: accuracy {self.accuracy:.4f}, coverage {self.coverage:.1%}>"


def score_analogies(
    model: Model,
    test: Analogies,
    restrict_vocab: int,
    fold_case: bool,
    unknown_is_wrong: bool,
    function: SimilarityFunction,
) -> AnalogyScores:
    one_of(*_MULTIPLIES).check("similarity_function", function)
    lookup = look_up(test.words, model.index_to_key, restrict_vocab, fold_case)
    known = (lookup.indices.reshape(-1, 4) != UNKNOWN).all(axis=1)
    right = answered_right(model.vectors[:restrict_vocab], lookup, _MULTIPLIES[function])
    wrong = ~right & (known | unknown_is_wrong)
    questions = list(zip(*[iter(lookup.words)] * 4, strict=True))
    names, starts = zip(*test.sections, strict=True)
    spans = [*pairwise([*starts, len(questions)]), (0, len(questions))]

    def section(name: str, part: slice) -> Section:
        lists = (list(compress(questions[part], m[part].tolist())) for m in (right, wrong, ~known))
        return Section(
            section=name, correct=next(lists), incorrect=next(lists), unknown=next(lists)
        )

    sections = list(map(section, [*names, "Total accuracy"], (slice(*span) for span in spans)))
    return AnalogyScores(float(right.sum() / ((right | wrong).sum() or np.nan)), sections)


def answered_right(vectors: Float32s, lookup: Lookup, multiply: bool) -> Bools:
    """For each question. No spelling of a, b or c may be the answer."""
    questions = lookup.indices.reshape(-1, 4)
    known = (questions != UNKNOWN).all(axis=1)
    word_of = np.full(len(vectors), UNKNOWN)
    word_of[list(lookup.spellings)] = list(lookup.spellings.values())
    right = np.zeros(len(questions), bool)
    answers = _answers(vectors, questions[known, :3], word_of, multiply)
    right[known] = (answers != UNKNOWN) & (word_of[answers] == questions[known, 3])
    return right


def _answers(vectors: Float32s, given: Int64s, word_of: Int64s, multiply: bool) -> Int64s:
    """Questions share few words, so each word's cosines are computed once and then only added."""
    words, given = np.unique(given, return_inverse=True)
    units = unit_rows(vectors[words])
    best, answers = np.full(len(given), -np.inf, np.float32), np.full(len(given), UNKNOWN)
    for first in range(0, len(vectors), _CANDIDATES_AT_ONCE):
        block = slice(first, first + _CANDIDATES_AT_ONCE)
        toward = away = units @ unit_rows(vectors[block]).T
        if multiply:  # in logarithms, where 3CosMul is a sum too
            shifted = (1 + toward) / 2
            toward, away = np.log(shifted.clip(min=1e-30)), np.log(shifted + np.float32(1e-6))
        away, own = -away, np.flatnonzero(np.isin(word_of[block], words))
        for table in (toward, away):
            table[words.searchsorted(word_of[block][own]), own] = -np.inf
        for start in range(0, len(given), _QUESTIONS_AT_ONCE):
            part = slice(start, start + _QUESTIONS_AT_ONCE)
            a, b, c = given[part].T
            scores = toward[b]
            scores += toward[c]
            scores += away[a]
            winners = scores.argmax(axis=1)
            top = scores[np.arange(len(winners)), winners]
            np.copyto(answers[part], first + winners, where=top > best[part])
            np.maximum(best[part], top, out=best[part])
    return answers
