"""Writing a file so that it is either whole or untouched."""

import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexloom.errors import InputError


def check_writable(path: Path) -> None:
    """Raise now what `replacing` would raise later, perhaps after hours of work."""
    _create_folder(path).rmdir()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` if the block ends well."""
    folder, target = _create_folder(path), path.resolve()
    try:
        (draft := folder / "draft").touch()
        mode = (target if target.exists() else draft).stat().st_mode
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.chmod(mode)
        draft.replace(target)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _create_folder(path: Path) -> Path:
    """A folder, since a writer may make files of its own. Those of killed writers are removed."""
    if str(path) == "-":
        raise InputError("This output goes to a file, not to '-'; give the file's name.")
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"Cannot write {path}: it is a folder or a device, not a file.")
    prefix = f".lexloom-{zlib.crc32(os.fsencode(target.name)):08x}-"
    for left in target.parent.glob(f"{prefix}*"):
        import psutil

        if (owner := left.name.split("-")[2]).isdecimal() and not psutil.pid_exists(int(owner)):
            shutil.rmtree(left, ignore_errors=True)
    try:
        return Path(tempfile.mkdtemp(prefix=f"{prefix}{os.getpid()}-", dir=target.parent))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
