"""What a transcript holds besides speech: times, speakers' names, and notes such as [music]."""

from collections import Counter

import regex

_TIME = regex.compile(r"^\[?(?:[\d/.-]{6,10},? )?\d\d?(?::\d\d){1,2}(?: [AP]M)?(?:\]| -)? ")
_LABEL = regex.compile(r"(?:\p{Lu}[^\s:]*(?: [^\s:]+){0,4}|\p{L}[^\s:]*): ")
_NOTE = regex.compile(r"\{\p{L}+\}|\[\p{L}+\](?!\()")
_FEWEST_TURNS = 3


def spoken_parts(sentences: list[str]) -> list[str]:
    """A document's sentences without times, notes, or any label that opens several of them."""
    sentences = [_TIME.sub("", text) for text in sentences]
    labels = [found[0] if (found := _LABEL.match(text)) else "" for text in sentences]
    turns = Counter(labels)
    return [
        _NOTE.sub("", text[len(label) :] if turns[label] >= _FEWEST_TURNS else text).strip()
        for text, label in zip(sentences, labels, strict=True)
    ]
