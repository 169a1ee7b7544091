"""A whole store as one file, which either database can write and read.

The file is gzipped JSON, a value to a line: a heading that names the schema's version, then for
each table an object with its name and columns and an array for each row, and last a count of rows.
"""

import base64
import gzip
import json
import zlib
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import IO, Any

import sqlalchemy as sa

from gammonry.rules import GammonryError
from gammonry.store.db import schema
from gammonry.store.db.database import is_postgresql, migrating, transaction
from gammonry.store.db.errors import StoreError, cause_of
from gammonry.store.db.times import in_utc
from gammonry.text import Message

_FORMAT = "gammonry backup"
_BATCH_ROWS, _BATCH_BYTES, _LONGEST_LINE = 1000, 2**22, 2**27
# A server fills these tables by itself.
_HOUSEKEEPING = {
    schema.VERSION_TABLE,
    "account_links",
    "allowances",
    "harvests",
    "jobs",
    "servers",
    "uptime",
}


class DamagedBackupError(GammonryError):
    def __init__(self, cause: Message) -> None:
        super().__init__(
            Message("the backup is damaged (%(cause)s), so nothing was restored", cause=cause)
        )


def write_backup(database: sa.Engine, file: IO[bytes]) -> int:
    """Write the store as it is at one moment, and return the number of rows. Play can go on."""
    with snapshot(database) as connection:
        if is_unused(connection):
            raise GammonryError(
                Message("the store is empty: is GAMMONRY_HOME or the database the right one?")
            )
        return write_rows(connection, file)


@contextmanager
def snapshot(database: sa.Engine) -> Iterator[sa.Connection]:
    """Open a transaction that sees the store as it is at one moment."""
    with transaction(database) as connection:
        unchanging = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
        connection.exec_driver_sql(unchanging if is_postgresql(connection) else "BEGIN")
        yield connection


def write_rows(connection: sa.Connection, file: IO[bytes]) -> int:
    """Write a backup of what this transaction sees, whichever version its schema has."""
    rows, version = 0, connection.exec_driver_sql(schema.VERSION_QUERY).scalar_one()
    with gzip.GzipFile("", "wb", 6, file) as packed:

        def write(*values: object) -> None:
            packed.write("\n".join(map(_ENCODER.encode, values)).encode() + b"\n")

        write({"format": _FORMAT, "schema": version, "made_at": datetime.now(UTC)})
        for name, table in sorted(schema.tables_at(version).items()):
            write({"table": name, "columns": table.columns.keys()})
            query = sa.select(table).order_by(*table.primary_key)
            with connection.execute(query.execution_options(yield_per=200)) as found:
                for batch in found.partitions():
                    write(*map(tuple, batch))
                    rows += len(batch)
        write({"rows": rows})
    return rows


def is_unused(connection: sa.Connection, ignoring: Set[str] = frozenset()) -> bool:
    """Return whether the store holds only what a server adds by itself, and these tables."""

    def has_rows(name: str) -> bool:
        query = sa.select(1).select_from(sa.table(name))
        if name == "posts":  # The daily problem has no author.
            query = query.where(sa.column("author").is_not(None))
        return bool(connection.scalar(sa.exists(query).select()))

    names = set(sa.inspect(connection).get_table_names())
    return not any(map(has_rows, names - _HOUSEKEEPING - ignoring))


def restore_backup(folder: Path, file: IO[bytes]) -> int:
    """Fill an unused store, and return the number of rows. On any failure it is left as it was."""
    lines = _lines(file)
    version = _version(lines)
    with migrating(folder) as connection:
        if not is_unused(connection, ignoring={"settings"}):
            raise StoreError(
                Message(
                    "the store is not empty, and restoring would lose what it holds: "
                    "choose an empty database, or set GAMMONRY_HOME to a new folder"
                )
            )
        _reflected(connection).drop_all(connection)
        schema.upgrade(connection, version)
        tables = dict(_reflected(connection).tables)
        del tables[schema.VERSION_TABLE]
        try:
            rows = _fill(connection, tables, lines)
        except sa.exc.OperationalError:
            raise
        except (sa.exc.StatementError, ValueError, TypeError, OverflowError) as error:
            cause = cause_of(error)
            raise DamagedBackupError(
                Message("a row does not fit: %(cause)s", cause=cause)
            ) from error
        schema.upgrade(connection)
    return rows


def _version(lines: Iterator[tuple[Any, int]]) -> str:
    try:
        heading, _ = next(lines, (None, 0))
    except DamagedBackupError:
        heading = None
    if not isinstance(heading, dict) or heading.get("format") != _FORMAT:
        raise GammonryError(
            Message("the file is not a gammonry backup, or its beginning is damaged")
        )
    if heading.get("schema") not in schema.versions():
        raise GammonryError(Message("the backup is from a newer version of gammonry: upgrade"))
    return str(heading["schema"])


def _lines(file: IO[bytes]) -> Iterator[tuple[Any, int]]:
    """Yield each value with its size. Reaching the end checks gzip's checksum."""
    try:
        with gzip.GzipFile(fileobj=file) as packed:
            while line := packed.readline(_LONGEST_LINE):
                yield json.loads(line), len(line)
    except EOFError:
        raise DamagedBackupError(Message("it is cut short")) from None
    except (gzip.BadGzipFile, zlib.error, ValueError, RecursionError):
        raise DamagedBackupError(Message("part of it cannot be read")) from None


def _fill(
    connection: sa.Connection, tables: dict[str, sa.Table], lines: Iterator[tuple[Any, int]]
) -> int:
    """Rows may refer to later ones, so references are checked only when all are in."""
    if not is_postgresql(connection):
        rows = _insert(connection, tables, lines)
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise DamagedBackupError(Message("a row refers to one that is missing"))
        return rows
    references = [each for table in tables.values() for each in table.foreign_key_constraints]
    for reference in references:
        connection.execute(sa.schema.DropConstraint(reference))
    rows = _insert(connection, tables, lines)
    for reference in references:
        connection.execute(sa.schema.AddConstraint(reference))
    for table in tables.values():
        if (column := table.autoincrement_column) is not None:
            sequence = sa.func.pg_get_serial_sequence(f'"{table.name}"', column.name)
            following = sa.func.greatest(sa.func.max(column), 0) + 1
            connection.execute(sa.select(sa.func.setval(sequence, following, False)))
    return rows


def _insert(
    connection: sa.Connection, tables: dict[str, sa.Table], lines: Iterator[tuple[Any, int]]
) -> int:
    unseen, rows = dict(tables), 0
    line, _ = next(lines, (None, 0))
    while isinstance(line, dict) and "table" in line:
        table, columns = unseen.pop(line["table"], None), line.get("columns", ())
        if table is None or sorted(columns) != sorted(table.columns.keys()):
            raise DamagedBackupError(Message("a table is not that of its version"))
        readers = [(name, _from_json(table.c[name])) for name in columns]
        batch: list[dict[str, object]] = []
        waiting = 0
        while True:
            line, size = next(lines, (None, 0))
            if is_row := isinstance(line, list):
                cells = zip(readers, line, strict=True)
                batch.append({name: x if x is None else read(x) for (name, read), x in cells})
                waiting += size
            if batch and (not is_row or len(batch) == _BATCH_ROWS or waiting > _BATCH_BYTES):
                connection.execute(table.insert(), batch)
                rows, batch, waiting = rows + len(batch), [], 0
            if not is_row:
                break
    if unseen or line != {"rows": rows} or next(lines, None):
        raise DamagedBackupError(Message("it does not hold what it says"))
    return rows


def _to_json(value: object) -> str:
    """Write a value for which JSON has no type."""
    if isinstance(value, datetime):
        return in_utc(value).isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    raise TypeError(f"a backup cannot hold a {type(value).__name__}")


_ENCODER = json.JSONEncoder(separators=(",", ":"), default=_to_json)


def _from_json(column: sa.Column[Any]) -> Callable[[Any], object]:
    match column.type:
        case sa.DateTime():
            return datetime.fromisoformat
        case sa.Date():
            return date.fromisoformat
        case sa.LargeBinary():
            return base64.b64decode
        case sa.String():
            # PostgreSQL takes no NUL, and an early SQLite store may hold one in a name.
            return lambda text: str.replace(text, "\0", "\ufffd")
    return lambda value: value


def _reflected(connection: sa.Connection) -> sa.MetaData:
    found = sa.MetaData()
    found.reflect(connection)
    return found
