"""Checking the files that a command is to write, before it does any work."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from lexloom.atomic import check_writable
from lexloom.errors import InputError
from lexloom.storage import Kind, stored_kind

Html = Annotated[Path | None, Parameter(help="Also write a report, as one HTML file.")]


def check_outputs(inputs: Iterable[Path | None], **outputs: Path | None) -> None:
    """The outputs are named by their flags. None may be an input, another output or a model."""
    taken = {path.expanduser().resolve(): "an input" for path in inputs if path}
    for flag, path in outputs.items():
        if path is None:
            continue
        check_writable(path)
        target = path.resolve()
        if other := taken.get(target):
            raise InputError(f"{path} is {other} too; choose another file for --{flag}.")
        if (
            target.exists()
            and any(folder in taken for folder in target.parents)
            and _is_corpus(target)
        ):
            raise InputError(f"{path} is among the inputs; choose another file for --{flag}.")
        if flag != "output" and target.exists() and stored_kind(target):
            raise InputError(f"{path} is a lexloom model; choose another file for --{flag}.")
        taken[target] = f"the file for --{flag}"


def _is_corpus(path: Path) -> bool:
    from lexloom.text.files import is_own_report  # loads the decompressors

    return not is_own_report(path) and not stored_kind(path)


def check_model_output(path: Path, kind: Kind) -> None:
    """A model replaces only an earlier one of its kind."""
    check_writable(path)
    if path.exists() and path.stat().st_size and stored_kind(path) != kind:
        raise InputError(
            f"{path} exists and is not a lexloom model of {kind}; choose another output file."
        )
