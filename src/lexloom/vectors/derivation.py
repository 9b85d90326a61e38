"""From the tables that a method trains to the vectors that queries use."""

import numpy as np

from lexloom.arrays import Float32s
from lexloom.vectors.options import Table


def from_tables(inputs: Float32s, outputs: Float32s | None, table: Table) -> Float32s:
    """A new array, with a row for each of `inputs`."""
    vectors = np.array(inputs)
    if outputs is not None and table == "output":
        vectors[:] = outputs[: len(vectors)]
    elif outputs is not None and table == "mean":
        vectors += outputs[: len(vectors)]
        vectors /= 2
    return vectors
