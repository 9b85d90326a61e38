"""What the training loop asks of a method."""

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from numpy.typing import NDArray

from lexloom.corpus.corpus import Corpus
from lexloom.errors import DivergenceError
from lexloom.vectors.records import Measures

# "input", "output" if there is such a table, and any layers. docs/model-file.md names them.
Parameters: TypeAlias = dict[str, NDArray[Any]]

# Healthy training stays under the loss of untrained parameters.
_DIVERGED = 2.0


class Learner(Protocol):
    """Each method's module has a context manager `learner` that gives one."""

    def train_epoch(self, epoch: int, on_progress: Callable[[float], None]) -> Measures:
        """Epochs count from 0. `on_progress` hears of each further share of one."""

    def measure(self, corpus: Corpus) -> Measures:
        """Score other text, with the same random choices each time."""

    def parameters(self) -> Parameters:
        """They may be views, which further training changes."""

    def state(self) -> Parameters:
        """All that training goes on from, between epochs or when `on_progress` is called."""

    def restore(self, state: Parameters) -> None:
        """The next `train_epoch` takes up where the state was left."""


def check_loss(loss: float, untrained_loss: float, epoch: int, alpha: float) -> None:
    if not loss <= _DIVERGED * untrained_loss:
        raise DivergenceError(
            f"Training diverged in epoch {epoch + 1}, because the learning rate {alpha:g} is too "
            "high; lower the option 'alpha'."
        )
