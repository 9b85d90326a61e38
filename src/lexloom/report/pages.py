"""Filling the templates. The user's text reaches a page only through Jinja's escaping."""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from lexloom.report import comparison, explorer, summary, topics
from lexloom.report.room import as_json
from lexloom.summary.result import Summary
from lexloom.topics.result import Topics
from lexloom.vectors.comparison import Comparison
from lexloom.vectors.word_vectors import WordVectors

# Bytes for the user's data, in a page of under 10 MB and in a notebook's cell.
_ROOM, _NOTEBOOK_ROOM = 9_000_000, 1_500_000
_SCRIPTS = {
    "summary": ["shared", "summary"],
    "topics": ["shared", "topics"],
    "explorer": ["shared", "queries", "map", "explorer"],
    "comparison": [],
}
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


def page(result: object, room: int = _ROOM) -> str:
    name, context = _contents(result, room)
    script = "".join(_asset(f"{part}.js") for part in _SCRIPTS[name])
    html = (
        _environment()
        .get_template(f"{name}.html")
        .render(
            context,
            style=Markup(_asset("style.css")),
            script=Markup(script),
            # The browser then runs this script alone, whatever else got into the page.
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            json=Markup(as_json(context.get("data"))),
        )
    )
    return _UNWRITABLE.sub("\N{REPLACEMENT CHARACTER}", html)


def notebook_frame(result: object) -> str:
    """A smaller page, in a frame that keeps its styles and script apart from the notebook's."""
    style = "width: 100%; height: 40rem; border: 0; resize: vertical"
    return (
        f'<iframe title="lexloom report" sandbox="allow-scripts" style="{style}" '
        f'srcdoc="{escape(page(result, _NOTEBOOK_ROOM))}"></iframe>'
    )


def _contents(result: object, room: int) -> tuple[str, dict[str, Any]]:

    match result:
        case Summary():
            return "summary", summary.contents(result, room)
        case Topics():
            return "topics", topics.contents(result, room)
        case WordVectors():
            return "explorer", explorer.contents(result, room)
        case Comparison():
            return "comparison", comparison.contents(result)
    raise TypeError(f"There is no report for {type(result).__name__}.")


def _asset(name: str) -> str:
    return (files("lexloom.report") / "assets" / name).read_text("utf-8")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("lexloom.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "count_of": lambda number, noun: f"{number:,} {noun}{'s' * (number != 1)}",
        "percent": lambda share: format(share, ".1%" if 0 < share < 0.0095 else ".0%"),
        "decimal": lambda number: format(number, ".2f"),
    }
    return environment
