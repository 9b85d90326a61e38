"""The demo: vectors and a summary from text that every Python installation has."""

import re
import sysconfig
import textwrap
from collections.abc import Iterator
from pathlib import Path
from pydoc_data.topics import topics

import lexloom
from lexloom.cli.summary import show_topics

_PROBES = ("integer", "socket", "directory", "exception", "thread", "unicode", "month", "delete")
_NOT_PROSE = {
    "site-packages",
    "dist-packages",
    "test",
    "tests",
    "idle_test",
    "encodings",
    "pydoc_data",
}
# Ten times faster than parsing the modules, and a missed string does no harm.
_DOCSTRING = re.compile(r'(?:\A(?:#.*\n|\n)*|:\n[ \t]*)r?"""((?s:.*?))"""')


def demo() -> None:
    """Train on Python's own documentation strings, show some neighbours, and summarise a page."""
    vectors = lexloom.train(documentation(), progress=True)
    print(f"\nNearest words, learnt from Python's documentation alone ({len(vectors):,} words):")
    for word in filter(vectors.__contains__, _PROBES):
        print(f"  {word:10} {', '.join(other for other, _ in vectors.most_similar(word, topn=6))}")
    summary = lexloom.summarize(page := topics["execmodel"], words=80)
    print(f"\nPython's execution model, from {len(page.split()):,} words down to 80:")
    for sentence in summary.sentences:
        print(textwrap.fill(str(sentence), 80, initial_indent="  - ", subsequent_indent="    "))
    print()
    show_topics(summary)


def documentation() -> Iterator[str]:
    """The language's help topics, then the standard library's docstrings without their examples."""
    yield from topics.values()
    for path in _modules(Path(sysconfig.get_path("stdlib"))):
        for docstring in _DOCSTRING.findall(path.read_text("utf-8", "replace")):
            paragraphs = re.split(r"\n\s*\n", docstring)
            yield from (" ".join(text.split()) for text in paragraphs if ">>>" not in text)


def _modules(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.is_dir() and path.name not in _NOT_PROSE:
            yield from _modules(path)
        elif path.suffix == ".py" and path.is_file():
            yield path
