"""The versions of the schema, and the way from one to the next."""

from collections.abc import Set
from functools import cache
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from gammonry.store.db.tables import all_tables

VERSION_TABLE = "alembic_version"
VERSION_QUERY = f"SELECT max(version_num) FROM {VERSION_TABLE}"


@cache
def versions() -> tuple[str, ...]:
    """Every version that this gammonry knows, the latest first."""
    scripts = ScriptDirectory.from_config(_config()).walk_revisions()
    return tuple(script.revision for script in scripts)


def version_of(connection: sa.Connection) -> str | None:
    """None for a database with no tables yet."""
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


def fault(tables: Set[str], version: str | None) -> str | None:
    """Why a database with these tables is not ours to change, if it is not."""
    if VERSION_TABLE not in tables:
        return "its tables are not gammonry's"
    if version is None:
        return "it has no version"
    if version == versions()[0] and not tables >= set(all_tables().tables):
        return "tables are missing"
    return None


def upgrade(connection: sa.Connection, version: str = "head") -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, version)


def _config() -> Config:
    config = Config()
    migrations = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    return config
