"""The benchmarks' corpora. docs/benchmarks.md says what the data folder must hold."""

import json
import re
from pathlib import Path
from typing import Any

_RECORDS = {"stories": "corpora/stories.jsonl", "newsgroups": "topics/20newsgroups.jsonl"}


def tokens_file(data: Path, name: str) -> Path:
    """A corpus in lower case, with spaces between its tokens, made on first use."""
    path = data / "corpora" / f"{name}.tokens.txt"
    if not path.exists():
        lines = _tokenized(data / _RECORDS[name])
        path.write_text("".join(" ".join(line) + "\n" for line in lines if line), "utf-8")
    return path


def records(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def _tokenized(path: Path) -> list[list[str]]:
    return [re.findall(r"[^\W_]+", record["text"].lower()) for record in records(path)]
