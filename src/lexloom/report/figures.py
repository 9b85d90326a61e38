"""The numbers of a table, as the terminal and the pages both show them."""

from pathlib import Path
from typing import Any

from lexloom.vectors.comparison import Comparison


def measure_rows(comparison: Comparison) -> list[tuple[str, list[Any]]]:
    """Each measure's name and its value for each method. The parts of a test are indented."""
    columns = list(comparison.as_data().values())
    # The fullest column first, since the others have some of its rows in the same order.
    names = dict.fromkeys(name for one in sorted(columns, key=len, reverse=True) for name in one)
    rows = [
        (name.replace("_", " "), [column.get(name) for column in columns])
        for name in names
        if name not in ("scores", "neighbours")
    ]
    for test, scores in columns[0]["scores"].items():
        for part in scores:
            label = Path(test).name if part == "all" else f"  {part}"
            rows.append((label, [column["scores"][test][part] for column in columns]))
    return rows


def format_cell(name: str, value: Any) -> str:
    if value is None or value != value:
        return "-"
    if isinstance(value, float):
        return format(value, {"coverage": ".1%", "seconds": ".1f"}.get(name.strip(), ".3f"))
    return f"{value:,}" if isinstance(value, int) else str(value)
