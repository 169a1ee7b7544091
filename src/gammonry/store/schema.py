"""The versions of the schema, and the way from one to the next."""

from collections.abc import Set
from functools import cache
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from gammonry.store.tables import metadata

VERSION_TABLE = "alembic_version"
VERSION_QUERY = f"SELECT max(version_num) FROM {VERSION_TABLE}"


@cache
def versions() -> tuple[str, ...]:
    """Every version that this gammonry knows, the latest first."""
    scripts = ScriptDirectory.from_config(_config()).walk_revisions()
    return tuple(script.revision for script in scripts)


def is_newer(version: str | None) -> bool:
    return version is not None and version not in versions()


def fault(tables: Set[str], version: str | None) -> str | None:
    """Why a database with these tables is not ours to change, if it is not."""
    if VERSION_TABLE not in tables:
        return "its tables are not gammonry's"
    if version is None:
        return "it has no version"
    if version == versions()[0] and not tables >= set(metadata.tables):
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
