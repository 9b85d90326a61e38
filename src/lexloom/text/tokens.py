"""Splitting new text as a model's training did."""

from collections.abc import Container, Mapping
from typing import Any

from lexloom.errors import InputError
from lexloom.text.phrases import Phrases
from lexloom.text.sentences import sentence_lines
from lexloom.text.words import split_words, split_words_and_marks


def split_as_trained(
    text: str, settings: Mapping[str, Any], phrases: Phrases, known: Container[object]
) -> list[str]:
    if (tokenizer := settings.get("tokenizer")) == "custom":
        raise InputError(
            "This model was trained on ready tokens; give a list of tokens, not a text."
        )
    if tokenizer is None:
        return [token for chunk in text.split() for token in _as_known(chunk, known)]
    raw = split_words_and_marks if settings.get("punctuation") else split_words
    split = raw if tokenizer == "words" else str.split
    if not phrases:
        return split(text)
    lines = (sentence_lines(text) if tokenizer == "words" else text).splitlines()
    return [token for line in lines for token in phrases.join_known(split(line), known)]


def _as_known(chunk: str, known: Container[object]) -> list[str]:
    """For another tool's vectors, which may or may not have capitals and punctuation."""
    if chunk in known:
        return [chunk]
    bare = chunk.strip(".,;:!?\"'()[]“”‘’")
    return [bare] if bare in known else split_words(chunk)
