"""Opens a PostgreSQL database. No message from here holds its password."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from gammonry.store.db import schema
from gammonry.store.db.errors import StoreError, cause_of
from gammonry.text import Message

_MIGRATION_LOCK = 0x67616D6D6F6E  # "gammon"
# A server that has gone silent is given up within seconds. The URL may say otherwise.
_CONNECTING = {
    "application_name": "gammonry",
    "client_encoding": "utf8",
    "connect_timeout": "4",
    "keepalives_idle": "5",
    "keepalives_interval": "1",
    "keepalives_count": "3",
    "tcp_user_timeout": "5000",
    "options": "-c timezone=UTC",
}


@contextmanager
def migrating(address: str) -> Iterator[sa.Connection]:
    """Open a transaction that may change the schema, and that no other process is in."""
    engine = _engine(address)
    try:
        with engine.begin() as connection:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            _examine(connection)
            yield connection
    except sa.exc.DBAPIError as error:
        cause = cause_of(error)
        raise StoreError(
            Message("cannot open the PostgreSQL database: %(cause)s", cause=cause)
        ) from error
    finally:
        engine.dispose()


def _engine(address: str) -> sa.Engine:
    try:
        url = sa.make_url(address)
        # A bare @ in a password would leave the rest of it where the host belongs.
        if url.get_backend_name() in ("postgresql", "postgres") and address.count("@") <= 1:
            return sa.create_engine(
                url.set(drivername="postgresql+psycopg", query={**_CONNECTING, **url.query}),
                pool_size=10,
                max_overflow=5,
                pool_timeout=10,
                pool_pre_ping=True,  # so that no request fails on an outage that is over
                hide_parameters=True,
            )
    except ImportError as error:
        raise StoreError(
            Message(
                "PostgreSQL needs its driver: in a clone of gammonry, "
                'run pip install ".[postgresql]"'
            )
        ) from error
    except (sa.exc.ArgumentError, ValueError):
        pass  # Their messages quote the URL, with its password.
    raise StoreError(
        Message(
            "the database's URL must look like postgresql://USER:PASSWORD@HOST:PORT/NAME, "
            "with any @ in the password written as %%40"
        )
    )


def _examine(connection: sa.Connection) -> None:
    if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
        raise StoreError(Message("the PostgreSQL database must be created with the encoding UTF8"))
    tables = set(sa.inspect(connection).get_table_names())
    version = schema.version_of(connection)
    if schema.is_newer(version):
        raise StoreError(
            Message("the PostgreSQL database is from a newer version of gammonry: upgrade")
        )
    if tables and (fault := schema.fault(tables, version)):
        raise StoreError(
            Message(
                "cannot use the PostgreSQL database (%(fault)s): give an empty one", fault=fault
            )
        )
