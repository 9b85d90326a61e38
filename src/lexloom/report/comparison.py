"""What the page of a comparison shows."""

from typing import Any

from lexloom.report.curves import loss_chart
from lexloom.report.figures import format_cell, measure_rows
from lexloom.vectors.comparison import Comparison


def contents(comparison: Comparison) -> dict[str, Any]:
    return {
        "methods": list(comparison),
        "account": next(iter(comparison.values())).vectors.account,
        "rows": [(name, _cells(name, values)) for name, values in measure_rows(comparison)],
        "neighbours": comparison.neighbours(),
        "charts": {method: loss_chart(trial.vectors) for method, trial in comparison.items()},
    }


def _cells(name: str, values: list[Any]) -> list[tuple[str, float, bool]]:
    """Each one's text, the length of its bar, and whether it is the best."""
    known = [value for value in values if value is not None and value == value]
    # Each method has a loss of its own, so those do not compare.
    if name.endswith(("loss", "accuracy", "coverage")) or not known or max(known) <= 0:
        return [(format_cell(name, value), 0, False) for value in values]
    best = min(known) if name in ("seconds", "parameters") else max(known)
    return [
        (
            format_cell(name, value),
            max(value, 0) / max(known) if value in known else 0,
            value == best and len(set(known)) > 1,
        )
        for value in values
    ]
