"""Writing a file so that it is either whole or untouched."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexloom.errors import InputError


def check_writable(path: Path) -> None:
    """Raise now what `replacing` would raise later, perhaps after hours of work."""
    _create_draft(path).unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` if the block ends well."""
    draft, target = _create_draft(path), path.resolve()
    try:
        mode = (target if target.exists() else draft).stat().st_mode
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.chmod(mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _create_draft(path: Path) -> Path:
    if str(path) == "-":
        raise InputError("This output goes to a file, not to '-'; give the file's name.")
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"Cannot write {path}: it is a folder or a device, not a file.")
    draft = target.with_name(f".lexloom-{secrets.token_hex(6)}.tmp")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    return draft
