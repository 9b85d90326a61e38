"""From a source of text to `WordVectors`."""

import warnings
from typing import Any, Unpack

from lexloom.arrays import Float32s
from lexloom.errors import InputError, InputWarning
from lexloom.text.types import Source
from lexloom.vectors.options import Method, Options, fit_to_corpus, with_defaults
from lexloom.vectors.word_vectors import WordVectors


def train(corpus, method="skipgram", *, progress=False, **options):
    from lexloom.corpus.reader import read_corpus
    from lexloom.text.sources import read_passages
    from lexloom.vectors.loop import run_epochs
    from lexloom.vectors.negative_sampling import NegativeSampling
    from lexloom.vectors.schedule import Schedule
