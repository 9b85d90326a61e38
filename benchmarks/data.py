"""The benchmarks' corpora. docs/benchmarks.md says what the data folder must hold."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np

_RECORDS = {"stories": "corpora/stories.jsonl", "newsgroups": "topics/20newsgroups.jsonl"}


def tokens_file(data: Path, name: str) -> Path:
    """A corpus in lower case, with spaces between its tokens, made on first use."""
    path = data / "corpora" / f"{name}.tokens.txt"
    if not path.exists():
        lines = _million_words() if name == "million" else _tokenized(data / _RECORDS[name])
        path.write_text("".join(" ".join(line) + "\n" for line in lines if line), "utf-8")
    return path


def records(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def _tokenized(path: Path) -> list[list[str]]:
    return [re.findall(r"[^\W_]+", record["text"].lower()) for record in records(path)]


def _million_words() -> list[list[str]]:
    """About 20M tokens of a million words, whose counts follow Zipf's law."""
    counts = np.ceil(1.35e6 / np.arange(1, 10**6 + 1)).astype(int)
    ids = np.random.default_rng(0).permutation(np.repeat(np.arange(10**6), counts))
    words = np.array([f"w{n}" for n in range(10**6)], object)
    return [words[ids[start : start + 40]].tolist() for start in range(0, len(ids), 40)]
