"""The commands that score word vectors and compare methods."""

from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any, Unpack

from cyclopts import Parameter

import lexloom
from lexloom.cli.console import AsJson, Quiet, TextPath, show, show_json, show_table
from lexloom.cli.outputs import Html, check_outputs
from lexloom.cli.vectors import ModelPath, NamedTokenizer, Window
from lexloom.report.figures import format_cell, measure_rows
from lexloom.vectors.evaluation.analogies import Section, score_analogies
from lexloom.vectors.evaluation.files import Analogies, Pairs, read_test
from lexloom.vectors.evaluation.lookup import MOST_CANDIDATES
from lexloom.vectors.evaluation.pairs import score_pairs
from lexloom.vectors.options import Method, PlainOptions

Several = Parameter(consume_multiple=True)


def evaluate(
    model: ModelPath,
    /,
    *files: Annotated[Path, Parameter(required=True)],
    restrict_vocab: int = MOST_CANDIDATES,
    case_insensitive: bool = True,
    as_json: AsJson = False,
) -> None:
    """Score a model on analogies, or on pairs of words that people have rated.

    Args:
        files: Each line has four words, or two words and a rating.
        restrict_vocab: Use only so many words, the most frequent.
        case_insensitive: Match words whatever their case.
    """
    vectors, tests = lexloom.load(model), {str(path): read_test(path) for path in files}
    results = {
        name: _rows(vectors, test, restrict_vocab, case_insensitive) for name, test in tests.items()
    }
    if as_json:
        show_json(results)
        return
    for number, (name, rows) in enumerate(results.items()):
        show("\n" * (number > 0) + name)
        header = [column.replace("_", " ") for column in rows[0]]
        show_table([header, *([format_cell(*item) for item in row.items()] for row in rows)])


def compare(
    *corpus: TextPath,
    methods: Annotated[list[Method] | None, Several] = None,
    tests: Annotated[list[Path] | None, Several] = None,
    probes: Annotated[list[str] | None, Several] = None,
    window: Window = None,
    tokenizer: NamedTokenizer = None,
    html: Html = None,
    quiet: Quiet = False,
    as_json: AsJson = False,
    **options: Unpack[PlainOptions],
) -> None:
    """Train several methods on one corpus, and show them side by side.

    Args:
        methods: Which to train. Default: all.
        tests: Files of analogies or of rated pairs, as for evaluate.
        probes: Words whose neighbours to show. Default: three of the corpus's.
    """
    from lexloom.text.sources import as_path

    paths = list(map(as_path, corpus))
    check_outputs([*paths, *(tests or ())], html=html)
    trials = lexloom.compare(
        paths,
        methods,
        tests=tests or (),
        probes=probes or (),
        progress=not quiet,
        window=window,
        tokenizer=tokenizer,
        **options,
    )
    if html:
        trials.to_html(html)
    if as_json:
        show_json(trials.as_data())
        return
    rows = [
        ["", *trials],
        *(
            [name, *map(format_cell, [name] * len(trials), values)]
            for name, values in measure_rows(trials)
        ),
    ]
    for probe, lists in trials.neighbours().items():
        rows += [[], *map(list, zip_longest([f"near {probe}"], *lists, fillvalue=""))]
    show_table(rows)


def _rows(
    vectors: lexloom.WordVectors, test: Analogies | Pairs, restrict_vocab: int, fold_case: bool
) -> list[dict[str, Any]]:
    if isinstance(test, Pairs):
        scores = score_pairs(vectors, test, restrict_vocab, fold_case, False)
        correlations = {"spearman": scores.spearman.statistic, "pearson": scores.pearson.statistic}
        return [{"pairs": len(test.ratings), "coverage": scores.coverage, **correlations}]
    added = score_analogies(vectors, test, restrict_vocab, fold_case, False, "3cosadd")
    multiplied = score_analogies(vectors, test, restrict_vocab, fold_case, False, "3cosmul")
    return list(map(_section_row, added.sections, multiplied.sections))


def _section_row(added: Section, multiplied: Section) -> dict[str, Any]:
    known = len(added["correct"]) + len(added["incorrect"])
    total = known + len(added["unknown"])
    row = {"section": added["section"], "questions": total, "coverage": known / (total or 1)}
    for suffix, count in ("", known), ("_of_all", total):
        for name, section in ("3cosadd", added), ("3cosmul", multiplied):
            row[name + suffix] = len(section["correct"]) / count if count else None
    return row
