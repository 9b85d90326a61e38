"""The commands that score word vectors and compare methods."""

from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any, Unpack

from cyclopts import Parameter

import lexloom
from lexloom.cli.console import AsJson, TextPath, show, show_json, show_table
from lexloom.cli.vectors import ModelPath, NamedTokenizer, Quiet, Window
from lexloom.vectors.comparison import Trial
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
        show_table([header, *([_cell(*item) for item in row.items()] for row in rows)])


def compare(
    *corpus: TextPath,
    methods: Annotated[list[Method] | None, Several] = None,
    tests: Annotated[list[Path] | None, Several] = None,
    probes: Annotated[list[str] | None, Several] = None,
    window: Window = None,
    tokenizer: NamedTokenizer = "words",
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

    trials = lexloom.compare(
        list(map(as_path, corpus)),
        methods,
        tests=tests or (),
        probes=probes or (),
        progress=not quiet,
        window=window,
        tokenizer=tokenizer,
        **options,
    )
    columns = {method: _as_data(trial) for method, trial in trials.items()}
    if as_json:
        show_json(columns)
    else:
        show_table([["", *columns], *_comparison_rows(list(columns.values()))])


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


def _as_data(trial: Trial) -> dict[str, Any]:
    record = dict(trial.vectors.kept_epoch or {})
    return {
        "seconds": trial.seconds,
        "parameters": trial.vectors.parameter_count,
        **{name: x for name, x in record.items() if name.endswith(("loss", "accuracy"))},
        "scores": trial.scores,
        "neighbours": trial.neighbours,
    }


def _comparison_rows(columns: list[dict[str, Any]]) -> list[list[str]]:
    # The fullest column first, since the others have some of its rows in the same order.
    names = dict.fromkeys(name for one in sorted(columns, key=len, reverse=True) for name in one)
    rows = [
        [name.replace("_", " "), *(_cell(name, column.get(name)) for column in columns)]
        for name in names
        if name not in ("scores", "neighbours")
    ]
    for test, scores in columns[0]["scores"].items():
        for part in scores:
            label = Path(test).name if part == "all" else f"  {part}"
            rows.append([label, *(_cell(part, one["scores"][test][part]) for one in columns)])
    for probe in columns[0]["neighbours"]:
        lists = (column["neighbours"][probe] for column in columns)
        rows += [[], *map(list, zip_longest([f"near {probe}"], *lists, fillvalue=""))]
    return rows


def _cell(name: str, value: Any) -> str:
    if value is None or value != value:
        return "-"
    if isinstance(value, float):
        return format(value, {"coverage": ".1%", "seconds": ".1f"}.get(name, ".3f"))
    return f"{value:,}" if isinstance(value, int) else str(value)
