"""Phrases as a rule for joining tokens."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

Pair: TypeAlias = tuple[str, str]


@dataclass(frozen=True)
class Phrases:
    passes: list[dict[Pair, float]] = field(default_factory=list, repr=False)
    """For each pass over the tokens, the pairs that it joins, with their NPMI."""

    @property
    def scores(self) -> dict[str, float]:
        """Each phrase with its NPMI, the highest first."""
        found = [(joined(*pair), x) for pairs in self.passes for pair, x in pairs.items()]
        return dict(sorted(found, key=lambda item: -item[1]))

    def __bool__(self) -> bool:
        return bool(self.passes)

    def __getitem__(self, tokens: Iterable[str]) -> list[str]:
        """A sentence's tokens with its phrases joined, from left to right."""
        result = tokens.split() if isinstance(tokens, str) else list(tokens)
        for pairs in self.passes:
            words, result, free = result, [], False
            for word in words:
                if free := not (free and (result[-1], word) in pairs):
                    result.append(word)
                else:
                    result[-1] = joined(result[-1], word)
        return result

    def as_data(self) -> list[Any]:
        return [[[*pair, score] for pair, score in pairs.items()] for pairs in self.passes]

    @classmethod
    def from_data(cls, data: list[Any]) -> "Phrases":
        return cls([{(first, second): x for first, second, x in pairs} for pairs in data])


def joined(first: str, second: str) -> str:
    return f"{first}_{second}"
