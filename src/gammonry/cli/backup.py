"""`gammonry backup` and `gammonry restore`"""

import os
from pathlib import Path
from typing import Annotated

import typer

from gammonry.cli.database import Database, choose_database, open_store
from gammonry.formats.saving import saving
from gammonry.rules import GammonryError
from gammonry.rules.errors import quoted
from gammonry.text import Message, format_number, gettext, ngettext


def backup(
    file: Annotated[
        Path, typer.Argument(metavar=gettext("FILE"), help=gettext("A new file."), readable=False)
    ],
    database: Database = None,
) -> None:
    from gammonry.store.db.backup import write_backup

    choose_database(database)
    name = quoted(file, 200)
    if os.path.lexists(file):
        raise GammonryError(Message("%(file)s exists already: choose another name", file=name))
    with open_store() as store, saving(file) as output:
        rows = write_backup(store.database, output)
    print(
        ngettext(
            "Saved %(num)s row to %(file)s.",
            "Saved %(num)s rows to %(file)s.",
            rows,
            num=format_number(rows),
            file=name,
        )
    )


def restore(
    file: Annotated[
        Path, typer.Argument(metavar=gettext("FILE"), help=gettext("A backup."), readable=False)
    ],
    database: Database = None,
) -> None:
    from gammonry.store import data_folder, restoring

    choose_database(database)
    try:
        with file.open("rb") as source:
            rows = restoring.restore(data_folder(), source)
    except OSError as error:
        raise GammonryError(
            Message(
                "cannot restore %(file)s: %(cause)s", file=quoted(file, 200), cause=error.strerror
            )
        ) from error
    print(
        ngettext("Restored %(num)s row.", "Restored %(num)s rows.", rows, num=format_number(rows))
    )
