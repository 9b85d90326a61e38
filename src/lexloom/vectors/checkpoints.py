"""Saving a run as it goes, so that it can be taken up again."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from lexloom.atomic import check_writable
from lexloom.errors import InputError, warn
from lexloom.rules import number
from lexloom.storage import Tensors, reading_stored, stored_kind, write_stored
from lexloom.vectors.records import Epoch

_USUAL_SECONDS = 300
# Unless the user asks for every chance, saving takes at most this share of the time.
_SAVING_SHARE = 0.1


class Snapshot(NamedTuple):
    history: list[Epoch]
    learner: Tensors
    best: Tensors
    """The parameters of the best epoch so far, if there is early stopping."""


class Checkpoints:
    def __init__(self, path: str | os.PathLike[str], resume: bool, every: float | None) -> None:
        self.path, self._resume, self._every = Path(path).expanduser(), resume, every
        if every is not None:
            number(0).check("checkpoint_every", every)
        check_writable(self.path)
        self._exists = self.path.exists()
        if self._exists and stored_kind(self.path) != "checkpoint":
            raise InputError(f"{self.path} exists and is not a checkpoint; choose another file.")
        if self._exists and not resume:
            with reading_stored(self.path, "checkpoint", mapped=True) as (header, _):
                if not header["finished"]:
                    raise InputError(
                        f"{self.path} holds an unfinished run; resume it, or delete it first."
                    )

    def begin(self, settings: dict[str, Any], fingerprint: Callable[[], int]) -> Snapshot | None:
        """What there is to resume. The fingerprint stands for the corpus and any start."""
        self._settings, self._fingerprint = settings, fingerprint
        self._plan(0)
        if not (self._resume and self._exists):
            return None
        with reading_stored(self.path, "checkpoint", mapped=True) as (header, tensors):
            for name in sorted(settings.keys() | header["settings"].keys(), key="workers".__eq__):
                if (then := header["settings"].get(name)) != (now := settings.get(name)):
                    same = header["fingerprint"] == fingerprint()
                    cause = f"{name} {then!r}, not {now!r}" if same else "another corpus"
                    raise InputError(
                        f"{self.path} is from a run with {cause}; it cannot be resumed."
                    )
            if header["fingerprint"] != fingerprint():
                raise InputError(
                    f"{self.path} is from a run with another corpus; it cannot be resumed."
                )
            learner, best = (
                {
                    name.removeprefix(part): x.copy()
                    for name, x in tensors.items()
                    if name.startswith(part)
                }
                for part in ("learner.", "best.")
            )
            return Snapshot(header["history"], learner, best)

    def is_due(self, epoch_ended: bool = False, finished: bool = False) -> bool:
        each_epoch = epoch_ended and self._every is None
        return each_epoch or (finished and self._exists) or time.monotonic() >= self._next

    def save(self, take: Callable[[], Snapshot], finished: bool = False) -> None:
        """A failure, such as a full disk, leaves the last checkpoint and does not end the run."""
        started = time.monotonic()
        history, learner, best = take()
        header = {
            "settings": self._settings,
            "fingerprint": self._fingerprint(),
            "history": history,
        }
        parts = {"learner": learner, "best": best}
        arrays = {f"{part}.{name}": x for part, some in parts.items() for name, x in some.items()}
        try:
            write_stored(self.path, "checkpoint", header | {"finished": finished}, arrays)
            self._exists = True
        except OSError as error:
            warn(f"Training goes on without a new checkpoint: {error}")
        self._plan(time.monotonic() - started)

    def _plan(self, seconds_to_save: float) -> None:
        every = _USUAL_SECONDS if self._every is None else self._every
        self._next = time.monotonic() + (every and max(every, seconds_to_save / _SAVING_SHARE))
