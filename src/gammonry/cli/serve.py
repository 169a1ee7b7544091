"""`gammonry serve`"""

from __future__ import annotations

import atexit
import os
import signal
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gammonry.cli.database import Database, choose_database, open_store
from gammonry.rules import GammonryError
from gammonry.text import Message, gettext, speaking
from gammonry.text.languages import ENGLISH

if TYPE_CHECKING:
    from fastapi import FastAPI

    from gammonry.store import Store

DEFAULT_PORT = 2415  # 24 points, 15 checkers
_LOOPBACK = "127.0.0.1"


def serve(
    host: Annotated[
        str, typer.Option(help=gettext("The address to listen on. Only a club may leave loopback."))
    ] = _LOOPBACK,
    port: Annotated[
        int,
        typer.Option(
            min=0, max=65535, help=gettext("If it is busy, all but a club take a free one.")
        ),
    ] = DEFAULT_PORT,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help=gettext("Open no browser."))
    ] = False,
    club: Annotated[
        bool, typer.Option("--club", help=gettext("Serve many people, with accounts."))
    ] = False,
    recover: Annotated[
        bool,
        typer.Option(
            "--recover", help=gettext("Print a link that sets the first administrator's password.")
        ),
    ] = False,
    database: Database = None,
    workers: Annotated[
        int, typer.Option(min=1, max=64, help=gettext("Server processes. Several need PostgreSQL."))
    ] = 1,
    second_pass: Annotated[
        Literal["deep", "3-ply"] | None,
        typer.Option(
            help=gettext("How a review looks again at close calls and errors.  [default: deep]")
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help=gettext("For tests: throw the same dice in every match."))
    ] = None,
) -> None:
    from gammonry.club.accounts import first_administrators_link
    from gammonry.jobs.background import SECOND_PASS_VARIABLE, chosen_plies
    from gammonry.store.accounts import links
    from gammonry.store.db.database import URL_VARIABLE
    from gammonry.web.accounts.pages import link_path
    from gammonry.web.core.same_origin import is_loopback
    from gammonry.web.server import listen, run, url_of

    choose_database(database)
    if second_pass:  # The processes that this one starts read it there too.
        os.environ[SECOND_PASS_VARIABLE] = second_pass
    chosen_plies()  # A wrong one is refused here, and not in another process.
    if workers > 1 and not os.environ.get(URL_VARIABLE):
        raise GammonryError(Message("several workers need PostgreSQL: give --database URL"))
    if recover and not club:
        raise GammonryError(Message("--recover is for a club: give --club too"))
    with listen(host, port, club) as listener:
        url = url_of(listener)
        lines = [gettext("gammonry is at %(url)s (Ctrl-C stops it)", url=url)]
        with open_store() as store:
            is_new = club and not store.run(links.has_administrator)
            if is_new or recover:
                link = url.rstrip("/") + link_path(first_administrators_link(store))
                lines.append(
                    gettext("To become its first administrator, open this link. It works once:")
                    if is_new
                    else gettext("To set a new password, open this link. It works once:")
                )
                lines.append(f"  {link}")
        if club and is_loopback(host):
            lines.append(
                gettext(
                    "Only this computer can reach it. To let in phones on the same network,\n"
                    "start it with --club --host 0.0.0.0"
                )
            )
        print("\n".join(lines), flush=True)
        _start_backups(store)
        if not (no_browser or club):
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        # Each browser has a language of its own, and the log is in English.
        with speaking(ENGLISH):
            run(partial(_application, club, host, seed), listener, club, workers)


def serve_until_quit(announce: Callable[[str], None]) -> None:
    """Serve one person, whose page can stop the server. `announce` is given its address."""
    from gammonry.web.server import listen, run, url_of

    with listen(_LOOPBACK, DEFAULT_PORT, is_club=False) as listener:
        with open_store() as store:
            announce(url_of(listener))
        _start_backups(store)
        stop = partial(signal.raise_signal, signal.SIGINT)
        with speaking(ENGLISH), suppress(KeyboardInterrupt):
            run(partial(_application, False, _LOOPBACK, None, stop), listener, False, workers=1)


def _start_backups(store: Store) -> None:
    from gammonry.store import data_folder
    from gammonry.store.db.automatic_backups import back_up_forever

    backing_up = partial(back_up_forever, store.database, data_folder())
    threading.Thread(target=backing_up, daemon=True).start()


def _application(
    is_club: bool, host: str, seed: int | None, stop: Callable[[], None] | None = None
) -> FastAPI:
    from gammonry.engine import Engine
    from gammonry.engine.engine import MAX_THREADS
    from gammonry.live import secure_dice, seeded_dice
    from gammonry.store import Store, data_folder
    from gammonry.web.app import create_app

    store = Store.open(data_folder())
    atexit.register(store.close)
    # In a club one core is kept for the players' actions.
    cores = min(os.cpu_count() or 1, MAX_THREADS)
    engine = partial(Engine, threads=max(1, cores - 1) if is_club else cores)
    dice = secure_dice if seed is None else seeded_dice(seed)
    return create_app(store, engine, dice, is_club, host, stop)
