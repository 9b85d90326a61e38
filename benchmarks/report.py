"""Running a benchmark's parts from the command line, timing, and printing Markdown rows."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any


def timed(function: Callable[..., object], *arguments: Any, **options: Any) -> float:
    started = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - started


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def run_parts(usage: str | None, *functions: Callable[[Path], None]) -> None:
    """Run the parts that the arguments name, or all. A part's docstring names its columns."""
    parts = {function.__name__: function for function in functions}
    if len(sys.argv) < 2 or not parts.keys() >= set(sys.argv[2:]):
        sys.exit(f"{usage}Parts: {', '.join(parts)}")
    for name in sys.argv[2:] or parts:
        print(f"\n{name}: {parts[name].__doc__}")
        parts[name](Path(sys.argv[1]))
