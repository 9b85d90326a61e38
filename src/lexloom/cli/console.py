"""What the commands share: kinds of flags, and printing the user's text."""

import json
import re
from itertools import zip_longest
from typing import Annotated

from cyclopts import Parameter
from rich.cells import cell_len

Flag = Annotated[bool, Parameter(negative=())]
AsJson = Annotated[Flag, Parameter(name="--json", help="Print the result as JSON.")]
Quiet = Annotated[Flag, Parameter(alias="-q", help="Show no progress.")]
ClusterAddress = Annotated[
    str | None, Parameter(help='Work on a Dask cluster: its scheduler\'s address, or "local".')
]
TextPath = Annotated[
    str,
    Parameter(
        required=True,
        help='Files of text or tables, or folders of them. "-" is standard input.',
    ),
]

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def show(line: str) -> None:
    """Print it with control characters spelt out, so that a text cannot command the terminal."""
    print(_CONTROL.sub(lambda found: ascii(found[0])[1:-1], line))


def show_table(rows: list[list[str]]) -> None:
    """The first column is aligned left and the others right. No cell is ever cut to fit."""
    widths = [max(map(cell_len, column)) for column in zip_longest(*rows, fillvalue="")]
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=False)]
        others = "".join(f"  {gap}{cell}" for gap, cell in zip(gaps[1:], row[1:], strict=True))
        show("".join([*row[:1], *gaps[:1], others]).rstrip())


def show_json(data: object) -> None:
    """With null for NaN, which JSON lacks."""
    print(json.dumps(json.loads(json.dumps(data), parse_constant=lambda _: None)))
