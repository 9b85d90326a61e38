"""The epochs of any method, with held-out scores, early stopping and checkpoints."""

from typing import cast

import numpy as np

from lexloom.corpus.corpus import Corpus
from lexloom.errors import InputError
from lexloom.vectors.checkpoints import Checkpoints, Snapshot
from lexloom.vectors.learner import Learner, Parameters
from lexloom.vectors.options import Options
from lexloom.vectors.progress import Reporter
from lexloom.vectors.records import Epoch, Measures


def run_epochs(
    learner: Learner,
    held_out: Corpus | None,
    options: Options,
    reporter: Reporter,
    checkpoints: Checkpoints | None,
    resumed: Snapshot | None,
) -> tuple[Parameters, list[Epoch]]:
    """Train. With `patience`, the parameters are those of the epoch with the best held-out loss."""
    history, state, best = resumed or Snapshot([], {}, {})
    if resumed:
        learner.restore(state)
        state.clear()
        reporter.resume(len(history))

    def snapshot() -> Snapshot:
        return Snapshot(history, learner.state(), best)

    def on_progress(share: float) -> None:
        reporter.end_round(share)
        if checkpoints and checkpoints.is_due():
            checkpoints.save(snapshot)

    while not _is_finished(history, options):
        measures = learner.train_epoch(len(history), on_progress)
        history.append(
            _record(len(history) + 1, measures, learner.measure(held_out) if held_out else None)
        )
        if options["patience"] and _best_epoch(history) == len(history):
            best = {name: array.copy() for name, array in learner.parameters().items()}
        if checkpoints and checkpoints.is_due(True, finished := _is_finished(history, options)):
            checkpoints.save(snapshot, finished)
        reporter.end_epoch(history[-1])
    if best:
        reporter.say(
            f"Kept the model of epoch {_best_epoch(history)}, whose held-out loss is the least."
        )
    return best or learner.parameters(), history


def _record(epoch: int, measures: Measures, held_out: Measures | None) -> Epoch:
    if held_out and not held_out["examples"]:
        raise InputError(
            "No two words are together in the held-out text; raise 'held_out' or 'sample'."
        )
    scores = {f"held_out_{name}": x for name, x in (held_out or {}).items()}
    return cast(Epoch, {"epoch": epoch, **measures, **scores})


def _best_epoch(history: list[Epoch]) -> int:
    return 1 + int(np.argmin([record["held_out_loss"] for record in history]))


def _is_finished(history: list[Epoch], options: Options) -> bool:
    if (
        (patience := options["patience"])
        and history
        and len(history) - _best_epoch(history) >= patience
    ):
        return True
    return len(history) >= options["epochs"]
