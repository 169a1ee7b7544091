"""Tells waiting tasks, in any process, that something has been committed.

A wake-up carries nothing and may be spurious. Subscribe first, then read, then wait:

    with store.wakeups.subscribe(topic) as woken:
        while True:
            ...  # read what is new
            await woken()
"""

import asyncio
import logging
import secrets
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import sqlalchemy as sa

from gammonry.store.db.database import is_postgresql
from gammonry.store.db.errors import cause_of

_CHANNEL = "gammonry"
_NOTIFY_ALL = sa.text(f"SELECT pg_notify('{_CHANNEL}', unnest(CAST(:topics AS text[])))")
_PENDING, _COMMITTED = "topics to wake", "topics committed"
_MARK = "wakeups_mark"
_PAUSE = 0.5  # seconds between attempts to reconnect, and between looks at whether to stop

_log = logging.getLogger(__name__)


def notify(connection: sa.Connection, topic: str) -> None:
    """Wake the topic's subscribers if this transaction commits, and only then."""
    if is_postgresql(connection):
        connection.execute(sa.select(sa.func.pg_notify(_CHANNEL, topic)))
    else:
        connection.info.setdefault(_PENDING, set()).add(topic)


def notify_others(connection: sa.Connection, topics: list[str]) -> None:
    """Do as `notify` does, but only in other processes: this one knows already."""
    if is_postgresql(connection):
        mark = connection.get_execution_options()[_MARK]
        connection.execute(_NOTIFY_ALL, {"topics": [mark + topic for topic in topics]})


class Subscription:
    def __init__(self) -> None:
        self._loop, self._event = asyncio.get_running_loop(), asyncio.Event()

    async def __call__(self) -> None:
        """Return once there has been a wake-up since the last return."""
        await self._event.wait()
        self._event.clear()

    def wake(self) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._event.set)


class Wakeups:
    """Subscriptions to topics. On PostgreSQL they hear every process, on SQLite one `Store`."""

    def __init__(self, database: sa.Engine) -> None:
        self._database = database
        self._subscriptions: defaultdict[str, set[Subscription]] = defaultdict(set)
        self._mark = f"{secrets.token_hex(4)}\n"  # It begins what this process need not hear.
        database.update_execution_options(**{_MARK: self._mark})
        self._lock = threading.Lock()
        self._listener: threading.Thread | None = None
        self._closed = threading.Event()
        sa.event.listen(database, "engine_disposed", lambda _: self._closed.set())
        if not is_postgresql(database):
            # The commit event comes before the commit, so we wait for the connection's return.
            sa.event.listen(database, "commit", _mark_committed)
            sa.event.listen(database, "checkin", self._wake_committed)

    @contextmanager
    def subscribe(self, *topics: str) -> Iterator[Subscription]:
        subscription = Subscription()
        with self._lock:
            for topic in topics:
                self._subscriptions[topic].add(subscription)
            if self._listener is None and is_postgresql(self._database):
                self._listener = threading.Thread(target=self._listen, name="wakeups", daemon=True)
                self._listener.start()
        try:
            yield subscription
        finally:
            with self._lock:
                for topic in set(topics):
                    self._subscriptions[topic].remove(subscription)
                    if not self._subscriptions[topic]:
                        del self._subscriptions[topic]

    def _wake(self, *topics: str) -> None:
        with self._lock:
            waiting = [each for topic in topics for each in self._subscriptions.get(topic, ())]
        for subscription in waiting:
            subscription.wake()

    def _wake_committed(self, _connection: object, record: sa.pool.ConnectionPoolEntry) -> None:
        record.info.pop(_PENDING, None)
        self._wake(*record.info.pop(_COMMITTED, ()))

    def _listen(self) -> None:
        # A thread, because psycopg's asyncio does not run on Windows's default event loop.
        import psycopg  # It is slow to load, and SQLite needs none of it.

        arguments, options = self._database.dialect.create_connect_args(self._database.url)
        is_lost = False
        while not self._closed.is_set():
            try:
                with closing(psycopg.connect(*arguments, **options, autocommit=True)) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    if is_lost:
                        _log.warning("The database is back.")
                    is_lost = False
                    with self._lock:
                        topics = list(self._subscriptions)
                    self._wake(*topics)  # Any may have been notified while we were away.
                    while not self._closed.is_set():
                        for notice in connection.notifies(timeout=_PAUSE):
                            if not notice.payload.startswith(self._mark):
                                self._wake(notice.payload.rpartition("\n")[2])
            except psycopg.Error as error:
                if not (is_lost or self._closed.is_set()):
                    _log.warning("The database is gone: %s", cause_of(error))
                is_lost = True
                self._closed.wait(_PAUSE)


def _mark_committed(connection: sa.Connection) -> None:
    connection.info[_COMMITTED] = connection.info.pop(_PENDING, ())
