"""What a transcript holds besides speech: the names of speakers, and notes such as [music]."""

from collections import Counter

import regex

_LABEL = regex.compile(r"\p{Lu}[^\s:]*(?: [^\s:]+){0,4}: ")
_NOTE = regex.compile(r"\{\p{L}+\}|\[\p{L}+\](?!\()")
_FEWEST_TURNS = 3


def spoken_parts(sentences: list[str]) -> list[str]:
    """A document's sentences without notes, and without any label that opens several of them."""
    labels = [found[0] if (found := _LABEL.match(text)) else "" for text in sentences]
    turns = Counter(labels)
    return [
        _NOTE.sub("", text[len(label) :] if turns[label] >= _FEWEST_TURNS else text).strip()
        for text, label in zip(sentences, labels, strict=True)
    ]
