"""The schema as it is now. A change of a table needs a migration, and a test compares the two."""

from importlib import import_module
from pathlib import Path

import sqlalchemy as sa

from gammonry.store.db.metadata import metadata


def all_tables() -> sa.MetaData:
    """Return the tables of every subject, each of which declares them in its `tables.py`."""
    for module in sorted(Path(__file__).parents[1].glob("*/tables.py")):
        import_module(f"gammonry.store.{module.parent.name}.tables")
    return metadata
