"""`gammonry letters`"""

import io
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Literal

import typer

from gammonry.cli.database import open_store
from gammonry.rules import BLACK, MAX_MATCH_LENGTH, WHITE, GammonryError, Terms
from gammonry.rules.terms import CLASSIC
from gammonry.text import Message, gettext


def letters(
    classic: Annotated[
        bool,
        typer.Option(
            "--classic", help=gettext("Black starts, and a game's one double follows the roll.")
        ),
    ] = False,
    two_players: Annotated[
        bool, typer.Option("--two-players", help=gettext("Two people at one keyboard."))
    ] = False,
    level: Annotated[
        Literal["beginner", "medium", "hard", "expert", "deep"],
        typer.Option(help=gettext("The computer's level.")),
    ] = "expert",
    colour: Annotated[
        Literal["black", "white"], typer.Option(help=gettext("Your colour."))
    ] = "black",
    length: Annotated[
        int | None,
        typer.Option(
            min=1, max=MAX_MATCH_LENGTH, help=gettext("Play a match to this many points.")
        ),
    ] = None,
    cube: Annotated[
        bool | None,
        typer.Option(
            help=gettext("Play with the doubling cube.  [default: except at beginner and medium]")
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help=gettext("Throw the same dice every time."))
    ] = None,
) -> None:
    from gammonry.engine.levels import Level
    from gammonry.live import against_computer, secure_dice, seeded_dice, two_people
    from gammonry.store import data_folder
    from gammonry.store.db.automatic_backups import back_up_daily
    from gammonry.terminal.letters.game import play

    if classic and (length or cube is False or colour == "white"):
        raise GammonryError(
            Message("the classic game is one game with its one double, and you are Black")
        )
    if two_players and (level != "expert" or colour != "black"):
        raise GammonryError(Message("--level and --colour are for a game against the computer"))
    if cube is None:
        cube = two_players or Level(level).uses_cube_by_default
    terms = CLASSIC if classic else Terms(length or 0, single_game=not length, cube=cube)
    person = BLACK if colour == "black" else WHITE
    seats = two_people() if two_players else against_computer(Level(level), person)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # stray bytes are a wrong entry like any other
    with open_store() as store, ThreadPoolExecutor(1) as backups:
        backups.submit(back_up_daily, store.database, data_folder())
        play(store, terms, seats, secure_dice if seed is None else seeded_dice(seed))
