"""The quality of word vectors, measured the same way for every tool."""

from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

_CANDIDATES = 30_000


def analogies_and_men(data: Path, words: list[str], vectors: np.ndarray) -> tuple[float, float]:
    """3CosAdd accuracy among the most frequent words, and Spearman's correlation on MEN.

    Questions and pairs with an unknown word are left out.
    """
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    index = {word: number for number, word in enumerate(words)}

    rows = [row for row in _rows(data, "questions-words.txt") if row[0] != ":"]
    questions = np.array([[index.get(word, _CANDIDATES) for word in row] for row in rows])
    questions = questions[questions.max(axis=1) < _CANDIDATES]
    right = 0
    for a, b, c, answer in (part.T for part in np.array_split(questions, 50)):
        cosines = (unit[b] - unit[a] + unit[c]) @ unit[:_CANDIDATES].T
        cosines[np.arange(len(a)), [a, b, c]] = -np.inf
        right += np.count_nonzero(cosines.argmax(axis=1) == answer)

    pairs = [(a, b, float(n)) for a, b, n in _rows(data, "men3k.tsv") if a in index and b in index]
    cosines = [unit[index[a]] @ unit[index[b]] for a, b, _ in pairs]
    return right / len(questions), spearmanr(cosines, [rating for *_, rating in pairs]).statistic


def _rows(data: Path, name: str) -> list[list[str]]:
    return [line.split() for line in (data / "word-tests" / name).read_text().lower().splitlines()]
