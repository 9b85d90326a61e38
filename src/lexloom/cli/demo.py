"""The demo: all three jobs and their reports, on text that every Python installation has."""

import re
import sysconfig
import textwrap
from collections.abc import Iterator
from pathlib import Path
from pydoc_data.topics import topics as help_pages
from typing import Annotated

from cyclopts import Parameter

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
_TOPICS, _LEAST_WORDS = 12, 12


def demo(*, output: Annotated[Path, Parameter(alias="-o")] = Path("lexloom-demo")) -> None:
    """Learn vectors, topics and a summary from Python's own documentation, and write reports.

    Args:
        output: The folder for the reports.
    """
    output.mkdir(parents=True, exist_ok=True)
    records = list(docstrings())
    texts = [*help_pages.values(), *(record["text"] for record in records)]
    trials = lexloom.compare(texts, ["skipgram", "cbow", "pca"], probes=_PROBES[:3], progress=True)
    vectors = trials["skipgram"].vectors
    print(f"\nNearest words, learnt from Python's documentation alone ({len(vectors):,} words):")
    for word in filter(vectors.__contains__, _PROBES):
        print(f"  {word:10} {', '.join(other for other, _ in vectors.most_similar(word, topn=6))}")

    longer = [record for record in records if len(record["text"].split()) >= _LEAST_WORDS]
    topics = lexloom.find_topics(longer, _TOPICS, group_by="package")
    print(f"\nWhat {len(longer):,} of its documentation strings are about:\n{topics}")

    page = re.sub(r"(?m)^[*=-]{4,}\n|\*(?=\w)|(?<=\w)\*", "", help_pages["execmodel"])  # markup
    summary = lexloom.summarize(page, words=80)
    print(f"\nPython's execution model, from {len(page.split()):,} words down to 80:")
    for sentence in summary.sentences:
        print(textwrap.fill(str(sentence), 80, initial_indent="  - ", subsequent_indent="    "))
    print()
    show_topics(summary)

    print("\nOpen these in a browser:")
    results = {"words": vectors, "methods": trials, "topics": topics, "summary": summary}
    for name, result in results.items():
        result.to_html(path := output / f"{name}.html")
        print(f"  {path}")


def docstrings() -> Iterator[dict[str, str]]:
    """The standard library's, without their examples, with a paragraph on each line."""
    root = Path(sysconfig.get_path("stdlib"))
    for path in _modules(root):
        top, *below = path.relative_to(root).parts
        for docstring in _DOCSTRING.findall(path.read_text("utf-8", "replace")):
            paragraphs = (text for text in re.split(r"\n\s*\n", docstring) if ">>>" not in text)
            text = "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
            yield {"package": top if below else "single modules", "text": text}


def _modules(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.is_dir() and path.name not in _NOT_PROSE:
            yield from _modules(path)
        elif path.suffix == ".py" and path.is_file():
            yield path
