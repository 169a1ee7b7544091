"""`gammonry backup` and `gammonry restore`"""

import os
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from gammonry.cli.database import Database, choose_database
from gammonry.rules import GammonryError
from gammonry.rules.errors import quoted


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.", readable=False)],
    database: Database = None,
) -> None:
    """Copy all that is stored to one file. The server may keep running."""
    from gammonry.store import Store, data_folder
    from gammonry.store.backup import write_backup

    choose_database(database)
    name = quoted(file, 200)
    try:
        if file.exists():
            raise GammonryError(f"{name} exists already: choose another name")
        # Only a whole backup gets the name. It holds secrets, so only its owner may read it.
        descriptor, partial = tempfile.mkstemp(".partial", "gammonry-", file.parent)
        try:
            with os.fdopen(descriptor, "wb") as output, closing(Store.open(data_folder())) as store:
                rows = write_backup(store, output)
                output.flush()
                os.fsync(descriptor)
            Path(partial).rename(file)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise GammonryError(f"cannot write {name}: {error.strerror}") from error
    print(f"Saved {rows:,} rows to {name}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.", readable=False)],
    database: Database = None,
) -> None:
    """Fill an empty store from a backup, whichever database that was made from."""
    from gammonry.store import data_folder
    from gammonry.store.backup import restore_backup

    choose_database(database)
    try:
        with file.open("rb") as source:
            rows = restore_backup(data_folder(), source)
    except OSError as error:
        raise GammonryError(f"cannot read {quoted(file, 200)}: {error.strerror}") from error
    print(f"Restored {rows:,} rows.")
