"""Checking options against rules, so that every feature words its refusals alike."""

import difflib
import math
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple

from lexloom.errors import InputError

# Other tools' names that no spelling would lead from.
_ELSEWHERE = {"sg": "method", "dim": "vector_size", "ws": "window", "lr": "alpha", "iter": "epochs"}


class Rule(NamedTuple):
    allowed: str
    """Completes "The option must be ..."."""
    accepts: Callable[[Any], bool]
    plain: Callable[[Any], object] = lambda value: value
    """Turns an accepted value, such as a NumPy scalar, into a plain Python one."""

    def check(self, name: str, value: object) -> object:
        """The plain value, or an error that says what is allowed."""
        if not self.accepts(value):
            raise InputError(f"The option {name!r} must be {self.allowed}, not {value!r:.40}.")
        return self.plain(value)


def checked(given: Mapping[str, object], rules: Mapping[str, Rule]) -> dict[str, Any]:
    """The options that are not None, as plain values."""
    for name in given.keys() - rules.keys():
        guess = _ELSEWHERE.get(name) or difflib.get_close_matches(name, rules, 1, cutoff=0)[0]
        raise InputError(f"There is no option {name!r}; the closest is {guess!r}.")
    return {
        name: rules[name].check(name, value) for name, value in given.items() if value is not None
    }


def whole_number(least: int, most: float = math.inf) -> Rule:
    return _in_range("a whole number", Integral, int, least, most)


def number(least: float, most: float = math.inf) -> Rule:
    return _in_range("a number", Real, float, least, most)


def one_of(*choices: object) -> Rule:
    allowed = " or ".join(map(repr, choices))
    return Rule(allowed, choices.__contains__, lambda value: choices[choices.index(value)])


def _in_range(noun: str, kind: type, plain: type, least: float, most: float) -> Rule:
    def accepts(value: Any) -> bool:
        is_number = isinstance(value, kind) and not isinstance(value, bool)
        return is_number and bool(least <= value <= min(most, 2**64))

    limits = f"from {least:,} to {most:,}" if most < math.inf else f"of at least {least}"
    return Rule(f"{noun} {limits}", accepts, plain)


def _is_encoding(name: Any) -> bool:
    try:
        b"x".decode(name, "replace")
    except (LookupError, TypeError):
        return False
    return True


STRING = Rule("a string", lambda value: isinstance(value, str))
READING_RULES = {
    "encoding": Rule("the name of a text encoding, such as 'utf-8'", _is_encoding),
    "column": STRING,
}
