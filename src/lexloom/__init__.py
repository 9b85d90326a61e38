"""Learn word vectors from your own text, offline."""

from lexloom.errors import DivergenceError, InputError, InputWarning, LexloomError, UnknownWordError
from lexloom.vectors.training import train
from lexloom.vectors.word_vectors import WordVectors, load

__all__ = [
    "DivergenceError",
    "InputError",
    "InputWarning",
    "LexloomError",
    "UnknownWordError",
    "WordVectors",
    "load",
    "train",
]
