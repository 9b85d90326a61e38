"""Data as a page holds it, and how much of it fits."""

import json
from collections.abc import Iterable
from itertools import accumulate, takewhile


def as_json(data: object) -> str:
    """Safe inside a script element, which only "<" can end."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return text.replace("<", "\\u003c")


def size_of(data: object) -> int:
    return len(as_json(data).encode(errors="surrogatepass")) + 1


def how_many_fit(sizes: Iterable[int], room: int) -> int:
    return sum(1 for _ in takewhile(lambda total: total <= room, accumulate(sizes)))


def shortened(text: object, length: int) -> str:
    """On one line, and with an ellipsis if it is cut."""
    line = " ".join(str(text)[: 4 * length + 1].split())
    return line if len(line) <= length >= len(str(text)) / 4 else f"{line[:length]}…"


def short_source(source: str | int) -> str:
    """The last parts of a path: the rest tells a reader only about the author's computer."""
    if isinstance(source, int):
        return f"document {source}"
    parts = source.replace("\\", "/").split("/")
    return "/".join(parts[-1 if ":" in parts[-1] else -2 :])[-120:]
