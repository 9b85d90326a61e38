"""Where a matrix is worked on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from lexloom.cluster.connection import Cluster
from lexloom.cores import one_blas_thread, threads
from lexloom.devices import on_device
from lexloom.nmf.inputs import Values
from lexloom.nmf.matrix import Matrix, on_threads


class Elsewhere(NamedTuple):
    """Than on this process's threads."""

    device: str = "cpu"
    cluster: Cluster | None = None


@contextmanager
def placed(values: Values, workers: int, elsewhere: Elsewhere) -> Iterator[Matrix]:
    if elsewhere.device != "cpu":
        from lexloom.nmf.device import DeviceMatrix

        with on_device(elsewhere.device, tensor_cores=False):
            yield DeviceMatrix(values, elsewhere.device)
    elif elsewhere.cluster:
        from lexloom.nmf.remote import RemoteMatrix

        # Each thread only waits for a block.
        with one_blas_thread(), threads(2 * len(elsewhere.cluster.homes())) as pool:
            yield RemoteMatrix(values, pool, elsewhere.cluster)
    else:
        with on_threads(values, workers) as matrix:
            yield matrix
