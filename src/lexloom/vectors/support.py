"""What a run has besides its corpus and its options. None of it is saved with the model."""

from typing import TYPE_CHECKING, NamedTuple

from lexloom.vectors.checkpoints import Checkpoints
from lexloom.vectors.head_start import HeadStart

if TYPE_CHECKING:
    from lexloom.cluster.connection import Cluster


class Support(NamedTuple):
    start: HeadStart | None = None
    checkpoints: Checkpoints | None = None
    cluster: "Cluster | None" = None
