"""JSON Lines, and JSON files that hold an array of records."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lexloom.errors import InputError
from lexloom.text.files import limited, lines


def read_json(path: Path, blocks: Iterable[str], is_array: bool) -> Iterator[tuple[int, Any]]:
    """Each record with its line, or its place in the array, counted from 1."""
    if is_array:
        yield from enumerate(_parse("".join(limited(path, blocks)), f"{path} is not one array"), 1)
        return
    for number, line in enumerate(lines(blocks), 1):
        if line.strip():
            yield number, _parse(line, f"Line {number} of {path} is not a record")


def _parse(text: str, complaint: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{complaint} in JSON ({error}); give one record on each line, or an array of them."
        ) from error
