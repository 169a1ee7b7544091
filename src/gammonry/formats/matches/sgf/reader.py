"""Reads an .sgf file as one match: what its first game says of the whole, and then each game."""

from dataclasses import replace
from itertools import pairwise, zip_longest

from gammonry.formats.dates import read_date
from gammonry.formats.errors import UnreadableMatchError
from gammonry.formats.fields import money_from
from gammonry.formats.matches.sgf.game import GameReader
from gammonry.formats.matches.sgf.nodes import GameInfo, move_in
from gammonry.formats.matches.sgf.syntax import Node, main_lines
from gammonry.formats.transcripts.builder import Builder
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import GammonryError, Terms
from gammonry.rules.variant import STANDARD
from gammonry.text import Message


def read_sgf(text: str) -> Transcript:
    """Raises `UnreadableMatchError`."""
    games = list(main_lines(text))
    if not games:
        raise UnreadableMatchError(Message("there is no game in it"))
    root, builder = games[0][0], None
    info = GameInfo.of(root)
    try:
        terms = replace(_terms(info, games), variant=info.variant or STANDARD)
        builder = Builder(terms, crawford_rule="crawford" in info.rules)
        builder.comment(root.text("GC"))
        for nodes, following in zip_longest(games, games[1:]):
            next_points = GameInfo.of(following[0]).points if following else None
            GameReader(builder, nodes, is_first=nodes is games[0]).read(next_points)
    except UnreadableMatchError:
        raise
    except GammonryError as error:
        raise UnreadableMatchError(error, builder.line if builder else root.line) from None
    is_position = len(games) == 1 and not builder.state.end and not any(map(move_in, games[0]))
    return builder.finish(
        "position" if is_position else "sgf",
        (root.text("PW"), root.text("PB")),
        date=read_date(root.text("DT")),
        event=", ".join(filter(None, (root.text("EV"), root.text("RO")))),
        site=root.text("PC"),
    )


def _terms(info: GameInfo, games: list[list[Node]]) -> Terms:
    doubles = [[move[1] == "double" for move in map(move_in, nodes) if move] for nodes in games]
    has_cube = "nocube" not in info.rules or any(map(any, doubles))
    if info.length or not has_cube:
        return Terms(info.length or 0, cube=has_cube)
    # Nothing says that beavers are allowed, but for one being made.
    beavers = any(all(pair) for game in doubles for pair in pairwise(game))
    return Terms(money=money_from("jacoby" in info.rules, beavers, 0, info.cap or 0))
