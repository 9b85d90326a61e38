"""What lexloom raises and warns of. Each message is one sentence, fit to show to a user."""

import warnings
from collections.abc import Sequence


class LexloomError(Exception):
    """The base of lexloom's own errors."""


class InputError(LexloomError, ValueError):
    """A text, a file or an option cannot be used."""


class DivergenceError(LexloomError, ArithmeticError):
    """Training made the loss grow out of bounds."""


class MissingExtraError(LexloomError, ImportError):
    """A feature needs a package that is not installed."""


class UnknownWordError(LexloomError, KeyError):
    """A word is not in the vocabulary."""

    def __init__(self, word: object, vocabulary: Sequence[object] = ()) -> None:
        super().__init__(word)
        self._vocabulary = vocabulary

    def __reduce__(self) -> tuple[type, tuple[object, list[str]]]:
        return type(self), (self.args[0], self.close_spellings())  # not the whole vocabulary

    def __str__(self) -> str:
        # Spellings are only searched here, so that a program that catches the error pays nothing.
        close = ", ".join(map(repr, self.close_spellings()))
        return f"{self.args[0]!r} is not in the vocabulary" + (f"; try {close}." if close else ".")

    def close_spellings(self) -> list[str]:
        """Up to five known words, the closest first and then the most frequent."""
        from rapidfuzz import distance, process

        if not isinstance(word := self.args[0], str):
            return []
        matches = process.extract(
            word,
            [known for known in self._vocabulary if isinstance(known, str)],
            scorer=distance.OSA.distance,
            processor=str.casefold,
            score_cutoff=min((len(word) + 1) // 3, 3),
        )
        return [match for match, _, _ in matches]


class InputWarning(UserWarning):
    """The input was used, but perhaps not as the user meant."""


def warn(message: str) -> None:
    """Issue an InputWarning."""
    warnings.warn(message, InputWarning, stacklevel=2)
