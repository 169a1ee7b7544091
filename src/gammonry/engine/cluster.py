"""Independent tasks, done on this machine's threads or on a Dask cluster, and answered in order."""

import importlib.util
import itertools
import logging
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from gammonry.engine.threads import ThreadPool, wait_for
from gammonry.rules import GammonryError
from gammonry.rules.errors import quoted
from gammonry.text import Message

T = TypeVar("T")

_TIMEOUT = 10  # seconds to wait for the scheduler, and then for its first worker


class Workers:
    """This machine's threads. They gain only on tasks that release the GIL, as kernels do."""

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._pool = ThreadPool(threads, "gammonry")

    def share(self, value: T) -> T:
        """A stand-in for a large argument of many tasks, so that it travels only once."""
        return value

    def map(
        self, function: Callable[..., T], tasks: Iterable[tuple[Any, ...]]
    ) -> Generator[T, None, None]:
        """`function(*task)` for each task. Only a few are begun ahead; closing drops those."""
        waiting, begun = iter(tasks), deque[Any]()
        try:
            while True:
                for task in itertools.islice(waiting, max(self.capacity - len(begun), 0)):
                    begun.append(self._submit(function, task))
                if not begun:
                    return
                yield self._result(begun.popleft())
        finally:
            for future in begun:
                future.cancel()

    @contextmanager
    def sparing(self, cores: int) -> Iterator[None]:
        """Keep so many of this machine's threads idle, for work of the caller's own."""
        done = threading.Event()
        try:
            for _ in range(cores):
                self._pool.submit(done.wait)
            yield
        finally:
            done.set()

    @property
    def capacity(self) -> int:
        """How many tasks should be under way at once, so that no thread waits for its next."""
        return 3 * self._threads

    def _submit(self, function: Callable[..., T], task: tuple[Any, ...]) -> Any:
        return self._pool.submit(function, *task)

    def _result(self, future: Any) -> Any:
        return wait_for(future)


class _Cluster(Workers):
    """Dask gives a lost worker's tasks to another, so each task must be safe to repeat."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._threads = sum(client.nthreads().values())

    def share(self, value: T) -> Any:
        # Scattered data dies with its worker, while a task's result can be made again.
        return self._client.submit(_itself, value, pure=False)

    @contextmanager
    def sparing(self, cores: int) -> Iterator[None]:
        yield

    def _submit(self, function: Callable[..., T], task: tuple[Any, ...]) -> Any:
        return self._client.submit(function, *task, pure=False)

    def _result(self, future: Any) -> Any:
        from distributed import CancelledError, KilledWorker

        try:
            return wait_for(future)
        except (CancelledError, KilledWorker) as error:
            raise GammonryError(
                Message("the cluster gave up on a task: %(cause)s", cause=error)
            ) from error


def _itself(value: T) -> T:
    return value


@contextmanager
def workers(scheduler: str | None, threads: int) -> Iterator[Workers]:
    """The cluster of the Dask scheduler at this address or, with none, so many threads."""
    if scheduler is None:
        yield Workers(threads)
        return
    with _connect(scheduler) as client:
        _require_ready(client, scheduler)
        yield _Cluster(client)


def _connect(scheduler: str) -> Any:
    if importlib.util.find_spec("distributed") is None:
        raise GammonryError(
            Message("a scheduler needs Dask: install gammonry with its [cluster] extra")
        )
    from distributed import Client

    logging.getLogger("distributed").setLevel(logging.ERROR)
    try:
        if not scheduler.strip():  # Dask would start a cluster of its own
            raise ValueError(Message("the address is empty"))
        return Client(scheduler, timeout=_TIMEOUT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise GammonryError(
            Message(
                "no Dask scheduler answers at %(address)s: %(cause)s",
                address=quoted(scheduler),
                cause=error,
            )
        ) from None


def _require_ready(client: Any, scheduler: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_TIMEOUT)
    except TimeoutError:
        raise GammonryError(
            Message("the scheduler at %(address)s has no workers", address=quoted(scheduler))
        ) from None

    def installed() -> str | None:  # local, so that it travels whole to a worker without us
        from importlib.metadata import distributions

        return next((found.version for found in distributions(name="gammonry")), None)

    needed = installed()
    for worker, version in client.run(installed).items():
        if version is None and needed is not None:
            raise GammonryError(
                Message(
                    "the worker %(worker)s needs gammonry %(needed)s, and has none",
                    worker=worker,
                    needed=needed,
                )
            )
        if version != needed:
            raise GammonryError(
                Message(
                    "the worker %(worker)s needs gammonry %(needed)s, and has %(version)s",
                    worker=worker,
                    needed=needed,
                    version=version,
                )
            )
