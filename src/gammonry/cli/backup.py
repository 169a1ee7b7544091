"""`gammonry backup` and `gammonry restore`"""

import os
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from gammonry.cli.database import Database, choose_database
from gammonry.formats.saving import saving
from gammonry.rules import GammonryError
from gammonry.rules.errors import quoted


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.", readable=False)],
    database: Database = None,
) -> None:
    """Copy all that is stored to one file. The server may keep running."""
    from gammonry.store import Store, data_folder
    from gammonry.store.db.backup import write_backup

    choose_database(database)
    name = quoted(file, 200)
    if os.path.lexists(file):
        raise GammonryError(f"{name} exists already: choose another name")
    with closing(Store.open(data_folder())) as store, saving(file) as output:
        rows = write_backup(store.database, output)
    print(f"Saved {rows:,} rows to {name}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.", readable=False)],
    database: Database = None,
) -> None:
    """Fill an unused or damaged store from a backup, whichever database that was made from."""
    from gammonry.store import data_folder
    from gammonry.store.db import restoring

    choose_database(database)
    try:
        with file.open("rb") as source:
            rows = restoring.restore(data_folder(), source)
    except OSError as error:
        raise GammonryError(f"cannot restore {quoted(file, 200)}: {error.strerror}") from error
    print(f"Restored {rows:,} rows.")
