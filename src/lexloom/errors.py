"""What lexloom raises and warns of. Each message is one sentence, fit to show to a user."""


class LexloomError(Exception):
    """The base of lexloom's own errors."""


class InputError(LexloomError, ValueError):
    """A text, a file or an option cannot be used."""


class DivergenceError(LexloomError, ArithmeticError):
    """Training made the loss grow out of bounds."""


class InputWarning(UserWarning):
    """The input was used, but perhaps not as the user meant."""
