"""The versions of the schema, and how a database reaches the latest.

A new database is made from the tables and runs no migration, so none may add a row that it needs.
"""

from collections.abc import Set
from functools import cache
from pathlib import Path

import sqlalchemy as sa

from gammonry.store.db.tables import all_tables
from gammonry.text import Message

VERSION_TABLE = "alembic_version"
VERSION_QUERY = f"SELECT max(version_num) FROM {VERSION_TABLE}"

_MIGRATIONS = Path(__file__).with_name("migrations")


@cache
def versions() -> tuple[str, ...]:
    """Return every version that this gammonry knows, the latest first."""
    # Each migration's file name has its version, so Alembic need not be loaded to list them.
    scripts = (_MIGRATIONS / "versions").glob("v*.py")
    return tuple(sorted((script.name[1:5] for script in scripts), reverse=True))


def version_of(connection: sa.Connection) -> str | None:
    """Return None for a database with no tables yet."""
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return None
    version: str | None = connection.exec_driver_sql(VERSION_QUERY).scalar()
    return version


def tables_at(version: str) -> dict[str, sa.Table]:
    if version == versions()[0]:
        return dict(all_tables().tables)
    earlier = sa.MetaData()
    with sa.create_engine("sqlite://", poolclass=sa.NullPool).begin() as connection:
        upgrade(connection, version)
        earlier.reflect(connection)
    return {name: table for name, table in earlier.tables.items() if name != VERSION_TABLE}


def is_newer(version: str | None) -> bool:
    return version is not None and version not in versions()


def fault(tables: Set[str], version: str | None) -> Message | None:
    """Return why a database with these tables is not ours to change, or None if it is."""
    if VERSION_TABLE not in tables:
        return Message("its tables are not gammonry's")
    if version is None:
        return Message("it has no version")
    if version == versions()[0] and not tables >= set(all_tables().tables):
        return Message("tables are missing")
    return None


def create(connection: sa.Connection) -> None:
    """Give an empty database the latest schema, which is quicker than running every migration."""
    all_tables().create_all(connection, checkfirst=False)
    # This is the table that Alembic would make.
    stamp = sa.Table(
        VERSION_TABLE,
        sa.MetaData(),
        sa.Column("version_num", sa.String(32), nullable=False),
        sa.PrimaryKeyConstraint("version_num", name=f"{VERSION_TABLE}_pkc"),
    )
    stamp.create(connection)
    connection.execute(stamp.insert().values(version_num=versions()[0]))


def upgrade(connection: sa.Connection, version: str = "head") -> None:
    """Run the migrations that lead to this version."""
    from alembic import command, config  # It is slow to load, and seldom needed.

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, version)
