"""Phrases as a rule for joining tokens."""

from collections.abc import Container, Iterable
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

    def __getitem__(self, tokens: Iterable[Any]) -> list[Any]:
        """A sentence's tokens with its phrases joined from left to right, or those of several."""
        result: list[Any] = tokens.split() if isinstance(tokens, str) else list(tokens)
        if result and isinstance(result[0], list | tuple):
            return [self[sentence] for sentence in result]
        for pairs in self.passes:
            words, result, free = result, list[Any](), False
            for word in words:
                if free := not (free and (result[-1], word) in pairs):
                    result.append(word)
                else:
                    result[-1] = joined(result[-1], word)
        return result

    def join_known(self, words: Iterable[Any], known: Container[object]) -> list[Any]:
        """Like indexing, but a phrase that is not `known` stays as its words."""
        remaining, tokens = iter(words := list(words)), []
        for token in self[words]:
            parts = [next(remaining)]
            while parts != [token] and len("_".join(parts)) < len(token):
                parts.append(next(remaining))
            tokens += [token] if token in known else parts
        return tokens

    def as_data(self) -> list[Any]:
        return [[[*pair, score] for pair, score in pairs.items()] for pairs in self.passes]

    @classmethod
    def from_data(cls, data: list[Any]) -> "Phrases":
        return cls([{(first, second): x for first, second, x in pairs} for pairs in data])


def joined(first: str, second: str) -> str:
    return f"{first}_{second}"
