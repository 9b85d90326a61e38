"""JSON Lines, and JSON files that hold an array of records."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from lexloom.text.files import UnreadableError, limited, lines, suffix_of


def read_json(path: Path, head: str, rest: Iterable[str]) -> Iterator[tuple[int, Any]]:
    """Each record with its line, or its place in the array, counted from 1."""
    first, _, others = head.strip().partition("\n")
    blocks = chain([head], rest)
    if (
        first.startswith("[")
        or first.rstrip().endswith(("{", "[", ","))
        or (first and not others and suffix_of(path) == ".json")
    ):
        whole = _parse("".join(limited(path, blocks)), f"{path} is not one array")
        yield from enumerate(_records(whole), 1)
        return
    for number, line in enumerate(lines(blocks), 1):
        if line.strip():
            yield number, _parse(line, f"Line {number} of {path} is not a record")


def _records(whole: Any) -> list[Any]:
    """An API wraps its array in an object."""
    values = whole.values() if isinstance(whole, dict) and "text" not in whole else [whole]
    arrays = [
        value
        for value in values
        if isinstance(value, list) and (value is whole or any(isinstance(x, dict) for x in value))
    ]
    return arrays[0] if len(arrays) == 1 else [whole]


def _parse(text: str, complaint: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(
            f"{complaint} in JSON ({error}); give one record on each line, or an array of them."
        ) from error
