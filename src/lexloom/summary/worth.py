"""What each term and each sentence is worth, before anything is picked.

The constants are fitted to the tuning halves that docs/benchmarks.md names, and rounded.
"""

from typing import NamedTuple

import numpy as np
import regex

from lexloom.arrays import Float64s
from lexloom.summary.reading import Reading
from lexloom.summary.themes import Themes
from lexloom.text import english

_FIRST_USE, _SATURATION, _TYPICALITY, _FLUENCY = 1.2, 0.6, 0.2, 0.09
_VAGUE, _LENGTH_POWER, _LONG_WORD = 0.4, 0.4, 9
_SYMBOLS, _QUESTION = 2.0, 0.75
_DANGLING, _CUE, _POINTER, _PERSONAL, _FILLER = 0.8, 1.35, 0.75, 0.75, 0.9
_LETTERS = regex.compile(r"[\p{L}\p{M}\s]+")


class Worth(NamedTuple):
    terms: Float64s
    """The gain from covering each. The greatest is about 1."""
    fluency: Float64s
    """A sentence's small gain from its function words, which tell prose from a list of nouns."""
    priors: Float64s
    """What multiplies a sentence's gain."""


def specificity(reading: Reading) -> Float64s:
    """How much each term says by itself. Longer words are rarer in any language."""
    words = reading.terms.words
    lengths = np.minimum(np.fromiter(map(len, words), float) / _LONG_WORD, 1)
    vague = np.fromiter(map(english.VAGUE_WORDS.__contains__, words), bool)
    return np.asarray(lengths**_LENGTH_POWER * np.where(vague, _VAGUE, 1))


def assess(reading: Reading, themes: Themes, earliness: Float64s) -> Worth:
    """A term matters if it is frequent and specific, and comes early.

    A sentence gains by coming early, by using its topics' leading terms and by standing alone.
    """
    content, everything = reading.content, reading.terms.matrix
    first_use = np.zeros(content.shape[1])
    np.maximum.at(first_use, content.terms, earliness[content.rows])
    values = content.frequencies * specificity(reading) * first_use**_FIRST_USE
    values /= values.max() or 1
    commonness = np.minimum(3 * everything.frequencies / everything.shape[0], 1)
    leading = themes.terms / (themes.terms.max(axis=1, keepdims=True) + 1e-30)
    led = sum(map(np.multiply, themes.weights.T, map(content.row_sums, leading)))
    typicality = (led / np.sqrt(content.sizes + 1) + 0.1) ** _TYPICALITY
    return Worth(
        values / (1 + _SATURATION * values),
        _FLUENCY * everything.row_sums(commonness * ~reading.terms.has_content),
        earliness * typicality * standing(reading),
    )


def standing(reading: Reading) -> Float64s:
    """How well each sentence reads without its neighbours."""
    spans = [reading.spans[index] for index in reading.span_of.tolist()]
    texts, words = [span.spoken for span in spans], reading.terms.words
    in_english = np.array([span.language == "en" for span in spans])

    def holding(wanted: frozenset[str]) -> Float64s:
        return reading.terms.matrix.row_sums(np.fromiter(map(wanted.__contains__, words), bool))

    symbols = np.array([len(_LETTERS.sub("", text)) / (len(text) or 1) for text in texts])
    dangling = np.array([bool(english.DANGLING_START.match(text)) for text in texts])
    cued = np.array([bool(english.SUMMING_UP.search(text)) for text in texts])
    pointing = np.array([bool(english.POINTER.search(text)) for text in texts])
    wording = (
        _DANGLING ** (dangling & (reading.offsets > 0))
        * _CUE**cued
        * _POINTER**pointing
        * _PERSONAL ** (holding(english.PERSONAL_WORDS) > 0)
        * _FILLER ** holding(english.FILLERS)
    )
    questions = np.array([text.endswith(("?", "？")) for text in texts])
    return np.asarray(np.exp(-_SYMBOLS * symbols) * _QUESTION**questions * wording**in_english)
