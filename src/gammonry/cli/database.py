"""The store that a command opens, and the option that names a PostgreSQL database."""

import os
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from gammonry.rules import GammonryError
from gammonry.text import Message, gettext

if TYPE_CHECKING:
    from gammonry.store import Store

Database = Annotated[
    str | None,
    typer.Option(
        metavar=gettext("URL"),
        help=gettext(
            "Use PostgreSQL, as postgresql://USER@HOST/NAME. GAMMONRY_DATABASE does the same."
        ),
    ),
]


def choose_database(url: str | None) -> None:
    """From now on this process, and those that it starts, open that database."""
    from gammonry.store.db.database import URL_VARIABLE

    if url == "":  # such as a shell variable that was never set
        raise GammonryError(Message("--database needs a URL"))
    if url is not None:
        os.environ[URL_VARIABLE] = url


def open_store() -> "closing[Store]":
    from gammonry.store import Store, data_folder

    return closing(Store.open(data_folder()))
