"""The option `cluster`: a Dask client, a scheduler's address, or "local"."""

import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import ExitStack, contextmanager
from itertools import chain, cycle, islice
from typing import Any, TypeVar

from lexloom.cores import usable_cores
from lexloom.errors import InputError, LexloomError
from lexloom.extras import require_extra

Result = TypeVar("Result")

_BATCHES_A_THREAD = 4
_LOOPBACK, _SECONDS_TO_CONNECT, _SECONDS_FOR_WORKERS = "127.0.0.1", 10, 600


class WorkerLostError(LexloomError, ConnectionError):
    """A worker has gone, with the data that it held."""


class _Batch:
    """Not a tuple, which Dask would search for futures."""

    def __init__(self, function: Callable[[Any], Any], items: list[Any]) -> None:
        self._function, self._items = function, items

    def run(self) -> list[Any]:
        return list(map(self._function, self._items))


class Cluster:
    def __init__(self, client: Any) -> None:
        self.client = client

    @property
    def executor(self) -> Executor:
        """For tasks that carry their own data, which Dask reruns by itself if they are lost."""
        executor: Executor = self.client.get_executor(pure=False)
        return executor

    def map(self, function: Callable[[Any], Result], items: list[Any]) -> list[Result]:
        """In a few batches for each thread, since a task costs a millisecond."""
        size = 1 + len(items) // (_BATCHES_A_THREAD * len(self.homes()))
        batches = [_Batch(function, items[at : at + size]) for at in range(0, len(items), size)]
        return list(chain.from_iterable(self.executor.map(_Batch.run, batches)))

    def homes(self, count: int | None = None) -> list[str]:
        """A worker's address for each of its threads, or for each of so many, evenly spread."""
        try:
            self.client.wait_for_workers(1, timeout=_SECONDS_FOR_WORKERS)
        except TimeoutError as error:
            raise InputError(
                f"The cluster had no worker for {_SECONDS_FOR_WORKERS} seconds."
            ) from error
        threads = self.client.nthreads()
        slots = [
            home for _, home in sorted((n, home) for home in threads for n in range(threads[home]))
        ]
        return list(islice(cycle(slots), count or len(slots))) if slots else self.homes(count)

    def send(self, data: object, home: str) -> Any:
        """Straight to that worker, where it stays."""
        with self._watching([home]):
            return self.client.scatter([data], workers=[home], direct=True, hash=False, timeout=2)[
                0
            ]

    def submit(self, home: str, function: Callable[..., object], *arguments: object) -> Any:
        with self._watching([home]):
            return self.client.submit(function, *arguments, workers=[home], pure=False)

    def gather(self, futures: list[Any], homes: list[str]) -> list[Any]:
        """The results, or an error as soon as one of the homes is gone."""
        with self._watching(homes):
            while waiting := [future for future in futures if not future.done()]:
                try:
                    waiting[0].exception(timeout=1)
                except TimeoutError:
                    self._check(homes)
            return list(self.client.gather(futures, direct=True))

    def _check(self, homes: list[str]) -> None:
        if gone := set(homes) - self.client.nthreads().keys():
            raise WorkerLostError(f"The worker {min(gone)} is gone.")

    @contextmanager
    def _watching(self, homes: list[str]) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except (CancelledError, KilledWorker, OSError) as error:
            raise WorkerLostError(f"A worker is gone: {error}") from error
        except Exception:
            self._check(homes)  # Dask has many ways to say it
            raise


@contextmanager
def connected(cluster: object, workers: int | None = None) -> Iterator[Cluster | None]:
    """What is started or opened here is closed again; the user's own client is left open."""
    if cluster is None:
        yield None
        return
    require_extra("cluster", "The option 'cluster'")
    import dask
    from distributed import Client
    from distributed.deploy import Cluster as Deployment

    if not isinstance(cluster, str | Client | Deployment):
        raise InputError(
            f"The option 'cluster' must be a Dask client, address or 'local', not {cluster!r:.40}."
        )
    with ExitStack() as stack:
        # Text travels inside its tasks on purpose, so that Dask can run them again.
        stack.enter_context(
            dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"})
        )
        if cluster == "local":
            with _deaf_to_interrupts():
                cluster = stack.enter_context(local_cluster(min(workers or 2**20, usable_cores())))
        if not isinstance(cluster, Client):
            try:
                client = Client(cluster, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
            except (OSError, ValueError) as error:
                raise InputError(
                    f"Cannot reach a Dask scheduler at {cluster!r:.80}: {error}"
                ) from error
            cluster = stack.enter_context(client)
        yield Cluster(cluster)


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Processes started meanwhile stay so, and Ctrl-C is left to this one, which closes them."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def local_cluster(processes: int) -> Any:
    """A Dask worker runs any code that it is sent, so no port is open to another machine."""
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=processes,
        threads_per_worker=1,
        host=_LOOPBACK,
        dashboard_address=f"{_LOOPBACK}:0",
        worker_dashboard_address=f"{_LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        memory_limit=0,
        silence_logs=50,
    )
