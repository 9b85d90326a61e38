"""The command that finds topics."""

from pathlib import Path
from typing import Annotated, Literal, Unpack

from cyclopts import Parameter

import lexloom
from lexloom.cli.console import AsJson, Quiet, TextPath, show, show_json, show_table
from lexloom.cli.outputs import Html, check_model_output, check_outputs
from lexloom.errors import InputError
from lexloom.topics.options import PlainOptions

_MOST_GROUPS_SHOWN = 30


def topics(
    *corpus: TextPath,
    k: Annotated[int | Literal["auto"], Parameter(alias="-k", show_choices=False)] = "auto",
    group_by: str | None = None,
    model: Path | None = None,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    csv: Path | None = None,
    html: Html = None,
    quiet: Quiet = False,
    as_json: AsJson = False,
    **options: Unpack[PlainOptions],
) -> None:
    """Find what a collection is about, in what shares, with quotes.

    Args:
        k: The number of topics, or "auto" to pick it by their stability.
        group_by: Show the shares for each value of this column, or for each "file" or "folder".
        model: Describe the corpus by the topics that -o saved earlier.
        output: Save the topics to this file, to label other documents with.
        csv: Write each document's topic weights to this file.
    """
    from lexloom.text.sources import as_path

    paths = list(map(as_path, corpus))
    if output and (suffix := output.suffix.lower()) in (".csv", ".html", ".json"):
        raise InputError(f"-o saves a model; for {output} use --{suffix[1:]}.")
    check_outputs([*paths, model], output=output, csv=csv, html=html)
    if output:
        check_model_output(output, "topics")
    found = lexloom.find_topics(
        paths, k, group_by=group_by, model=model, progress=not quiet, **options
    )
    for path, write in (output, found.save), (csv, found.to_csv), (html, found.to_html):
        if path:
            write(path)
    if as_json:
        show_json(found.as_data())
    else:
        _show(found)


def _show(found: lexloom.Topics) -> None:
    if found.evidence:
        show(f"Chose {found.k} topics, by how well two halves of the documents agree on them:")
        ks, stabilities, scores = zip(*found.evidence, strict=True)
        rows = {"stability": stabilities, "score": scores}
        cells = ([name, *(f"{x:.2f}" for x in row)] for name, row in rows.items())
        show_table([["k", *map(str, ks)], *cells])
        show("")
    for number, (topic, quotes) in enumerate(zip(found.topics, found.quotes, strict=True)):
        show("\n" * (number > 0) + f"Topic {number} ({topic.share:.0%}): {', '.join(topic.words)}")
        show(f"  coherence {topic.coherence:.2f}, stability {topic.stability:.2f}")
        for quote in quotes:
            show(f"  - {quote} ({quote.source})")
    if groups := list(found.groups.items()):
        shares = (
            [
                " ".join(name.split()) or "(none)",
                f"{size:,}",
                *(f"{x:.0%}" if size else "-" for x in row),
            ]
            for name, (size, row) in groups[:_MOST_GROUPS_SHOWN]
        )
        show("")
        show_table([["group", "with a topic", *map(str, range(found.k))], *shares])
        if len(groups) > _MOST_GROUPS_SHOWN:
            show(f"--json has the other {len(groups) - _MOST_GROUPS_SHOWN:,} groups.")
    if unknown := int((found.main_topics < 0).sum()):
        show(f"\nWithout a topic, being blank or without a known word: {unknown:,} documents.")
