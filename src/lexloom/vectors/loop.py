"""The epochs of any method, with held-out scores and early stopping."""

import math
from typing import cast

from lexloom.corpus.corpus import Corpus
from lexloom.errors import InputError
from lexloom.vectors.learner import Learner, Parameters
from lexloom.vectors.options import Options
from lexloom.vectors.progress import Reporter
from lexloom.vectors.records import Epoch


def run_epochs(
    learner: Learner, held_out: Corpus | None, options: Options, reporter: Reporter
) -> tuple[Parameters, list[Epoch]]:
    """Train. With `patience`, the parameters are those of the epoch with the best held-out loss."""
    history, patience = list[Epoch](), options["patience"]
    best: Parameters = {}
    best_loss, best_epoch = math.inf, 0
    for epoch in range(options["epochs"]):
        fields = {"epoch": epoch + 1, **learner.train_epoch(epoch, reporter.end_round)}
        if held_out:
            fields |= {f"held_out_{name}": x for name, x in learner.measure(held_out).items()}
            if not fields["held_out_examples"]:
                raise InputError(
                    "No two words are together in the held-out text; raise 'held_out' or 'sample'."
                )
        history.append(record := cast(Epoch, fields))
        reporter.end_epoch(record)
        if patience and record["held_out_loss"] < best_loss:
            best = {name: array.copy() for name, array in learner.parameters().items()}
            best_loss, best_epoch = record["held_out_loss"], epoch
        elif patience and epoch - best_epoch >= patience:
            break
    if best:
        reporter.say(f"Kept the model of epoch {best_epoch + 1}, whose held-out loss is the least.")
    return best or learner.parameters(), history
