"""The command that summarises."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Unpack

from cyclopts import Parameter

import lexloom
from lexloom.cli.console import AsJson, ClusterAddress, Flag, TextPath, show
from lexloom.cli.outputs import Html, check_outputs
from lexloom.errors import InputError
from lexloom.summary.options import PlainOptions


def summarize(
    *text: TextPath,
    each: Flag = False,
    table: Flag = False,
    k: Annotated[int | None, Parameter(alias="-k")] = None,
    vectors: Path | None = None,
    cluster: ClusterAddress = None,
    html: Html = None,
    as_json: AsJson = False,
    **options: Unpack[PlainOptions],
) -> None:
    """Print the sentences that cover the topics of one document or many.

    Args:
        each: Summarise each document on its own. --json then prints a line for each.
        table: Print the keywords, the topics, and every sentence with its topic weights.
        k: The number of topics. Default: by the text's length.
        vectors: A file that train wrote. Words near those of the query then match too.
    """
    from lexloom.text.sources import as_path

    paths = list(map(as_path, text))
    check_outputs([*paths, vectors], html=html)
    if each and html:
        raise InputError("A report holds one summary; leave out --each or --html.")
    if each:
        for one in lexloom.summarize_each(paths, k=k, vectors=vectors, cluster=cluster, **options):
            _show(one, table, as_json, source=one.documents[0].source)
        return
    summary = lexloom.summarize(paths, k=k, vectors=vectors, cluster=cluster, **options)
    if html:
        summary.to_html(html)
    _show(summary, table, as_json)


def _show(summary: lexloom.Summary, table: bool, as_json: bool, **about: object) -> None:
    if as_json:
        print(json.dumps(about | _as_data(summary, table)))
        return
    if about:
        show(f"{about['source']}:")
    if table and summary.all_sentences:
        _show_table(summary)
    else:
        for sentence in summary.sentences:
            show("  " * bool(about) + str(sentence))


def show_topics(summary: lexloom.Summary) -> None:
    show(f"Keywords: {', '.join(summary.keywords)}")
    for number, topic in enumerate(summary.topics):
        show(f"Topic {number} ({topic.share:.0%}): {', '.join(topic.words)}")


def _show_table(summary: lexloom.Summary) -> None:
    show_topics(summary)
    numbers = "".join(f"{number:4} " for number in range(len(summary.topics)))
    show(f"\n{numbers}  Sentence (* is in the summary)")
    picked, source = set(summary.sentences), None
    several = summary.all_sentences[0].source != summary.all_sentences[-1].source
    for sentence, weights in zip(summary.all_sentences, summary.topic_weights, strict=True):
        if several and sentence.source != source:
            show(f"{(source := sentence.source)}:")
        cells = "".join(f"{weight:4.2f} " for weight in weights.tolist())
        show(f"{cells}{'*' if sentence in picked else ' '} {sentence}")


def _as_data(summary: lexloom.Summary, table: bool) -> dict[str, Any]:
    data = {
        "sentences": list(map(asdict, summary.sentences)),
        "topics": list(map(asdict, summary.topics)),
        "keywords": summary.keywords,
        "language": summary.language,
    }
    if table:
        data["all_sentences"] = list(map(asdict, summary.all_sentences))
        data["documents"] = [{"source": d.source, "text": d.text} for d in summary.documents]
        data["topic_weights"] = summary.topic_weights.tolist()
    return data
