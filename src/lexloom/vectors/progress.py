"""What training tells the user, on standard error."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from lexloom.kernels.jit import on_compile
from lexloom.vectors.records import Epoch


class Reporter:
    """A bar for the stage at hand, under a line for each thing that is finished."""

    def __init__(self, bar: Progress) -> None:
        self._bar = bar
        self._task = bar.add_task("Reading", total=None, rate="")
        self._started, self._done = time.perf_counter(), 0.0
        self._tokens = self._epochs = 0

    def advance(self, tokens: float) -> None:
        self._done += tokens
        rate = f"{self._done / 1e6:,.1f}M tokens, {self._speed() / 1e6:.2f}M/s"
        self._bar.update(self._task, completed=self._done, rate=rate)

    def start_stage(self, description: str, total: float | None = None) -> None:
        self._bar.remove_task(self._task)
        self._task = self._bar.add_task(description, total=total, rate="")
        self._started, self._done = time.perf_counter(), 0.0

    def start_training(self, method: str, tokens: int, epochs: int) -> None:
        self.say(f"Training {method} for {epochs} epoch{'s' * (epochs > 1)}.")
        self._tokens, self._epochs = tokens, epochs
        self.start_stage("Training", tokens * epochs)

    def resume(self, epochs_done: int) -> None:
        self.say(f"Resuming from the checkpoint, after {epochs_done} whole epochs.")
        self.start_stage("Training", self._tokens * (self._epochs - epochs_done))

    def end_round(self, share_of_epoch: float) -> None:
        self.advance(share_of_epoch * self._tokens)

    def end_epoch(self, record: Epoch) -> None:
        if record["epoch"] == 1 and (skipped := self._tokens - record["tokens"]):
            self.say(
                f"An epoch skips about {skipped:,} tokens ({skipped / self._tokens:.1%}): "
                "frequent words that subsampling thins out, and words left without context."
            )
        speed = self._speed() or math.inf
        left = timedelta(seconds=round((self._epochs - record["epoch"]) * self._tokens / speed))
        scores = "".join(
            f"{name.replace('held_out', 'held-out').replace('_', ' ')} {value:.4f}  "
            for name, value in record.items()
            if name.endswith(("loss", "accuracy"))
        )
        self.say(
            f"Epoch {record['epoch']:>{len(str(self._epochs))}}/{self._epochs}  "
            f"{scores}{self._speed() / 1e6:.2f}M tokens/s  {left} left"
        )

    def say(self, text: str) -> None:
        self._bar.console.print(text, markup=False, highlight=False, soft_wrap=True)

    def _speed(self) -> float:
        return self._done / (time.perf_counter() - self._started)


@contextmanager
def reporting(enabled: bool) -> Iterator[Reporter]:
    """A reporter for one run, which prints nothing unless it is enabled."""
    console = Console(stderr=True, quiet=not enabled)
    columns = (
        TextColumn("{task.description}"),
        BarColumn(),
        TaskProgressColumn(),
        TextColumn("{task.fields[rate]}"),
        TimeRemainingColumn(),
    )
    hidden = not enabled or not (console.is_terminal or console.is_jupyter)
    with Progress(
        *columns, console=console, transient=True, disable=hidden, redirect_stdout=False
    ) as bar:
        reporter = Reporter(bar)

        @cache
        def explain_once() -> None:
            reporter.say(
                "Compiling for this processor. It takes a few seconds, the first time only."
            )

        with on_compile(explain_once):
            yield reporter
