"""What the commands share: kinds of flags, and printing the user's text."""

import re
from typing import Annotated

from cyclopts import Parameter

Flag = Annotated[bool, Parameter(negative=())]
AsJson = Annotated[Flag, Parameter(name="--json", help="Print the result as JSON.")]

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def show(line: str) -> None:
    """Print it with control characters spelt out, so that a text cannot command the terminal."""
    print(_CONTROL.sub(lambda found: ascii(found[0])[1:-1], line))
