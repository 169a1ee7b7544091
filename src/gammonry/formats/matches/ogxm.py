"""OGXM, the match format of HedgeHog and GammonView. White is player 0.

The gammonview library decodes the bytes. Its board is numbered as Black sees it.
"""

import datetime
import struct
from dataclasses import replace
from typing import Any

from gammonry.formats.errors import UnreadableMatchError
from gammonry.formats.fields import MAX_CUBE_LOG, cube_limit, position_from
from gammonry.formats.transcripts.builder import Builder
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import BAR, Money, Position, Roll, Terms
from gammonry.rules.actions import Player
from gammonry.rules.variant import NACKGAMMON, STANDARD
from gammonry.text import Message

Record = dict[str, Any]

MAX_GAME_BYTES = 256 << 10  # more than the most actions that a match may have

_MARK = b"OGXM"
_VARIANTS = {0: STANDARD, 1: NACKGAMMON}
_LAST_ROLL, _DOUBLE, _TAKE, _DROP = 20, 21, 22, 23
_SET_BOARD, _BEAVER, _RACCOON, _SET_CUBE, _NO_ROLL = 31, 32, 33, 36, 37
_LAST_TIMESTAMP = 2**33


def is_ogxm(data: bytes) -> bool:
    return data.startswith(_MARK) and b"\0" in data[4:8]


def read_ogxm(data: bytes) -> Transcript:
    """Raises `UnreadableMatchError`, or the `GammonryError` of something impossible in it."""
    from gvformat import GvabError, read_gvab  # slow to load, and seldom needed

    _check_size(data)
    try:
        match: Record = read_gvab(data, derive_ogids=False)
    except GvabError as error:
        raise UnreadableMatchError(
            Message("the OGXM file cannot be read: %(cause)s", cause=error)
        ) from None
    if (variant := _VARIANTS.get(match.get("variant", 0))) is None:
        raise UnreadableMatchError(Message("it records another game than backgammon"))
    builder = Builder(replace(_terms(match), variant=variant), crawford_rule=match["crawford"])
    _comment(builder, match)
    points = tuple(match.get("score_start", (0, 0)))
    for game in match["games"]:
        _read_game(builder, game, points)
        points = builder.state.points if builder.seq else points
    stamp = match["timestamp"]
    began = datetime.datetime.fromtimestamp(stamp % _LAST_TIMESTAMP, datetime.UTC)
    is_position = builder.state.game == 1 and builder.seq == 1
    return builder.finish(
        "position" if is_position else "ogxm",
        (match["player_white"], match["player_black"]),
        date=began.date() if 0 < stamp < _LAST_TIMESTAMP else None,
        event=match["event"] or "",
        site=match["site"] or match.get("platform") or match.get("city", ""),
    )


def _check_size(data: bytes) -> None:
    """A byte of a game can be decoded into hundreds, so the sections are measured first."""
    at, heading = (20, 12) if data[4] < 2 else (16, 9)
    total = 0
    while at + heading <= len(data):
        kind, size = struct.unpack_from("<4sI", data, at)
        at += heading + size
        total += heading + size * (kind == b"GAME" and at <= len(data))
        if total > MAX_GAME_BYTES:
            raise UnreadableMatchError(
                Message("its games take over %(limit)s kB, the limit", limit=MAX_GAME_BYTES >> 10)
            )


def _terms(match: Record) -> Terms:
    kinds = {ply["action_id"] for game in match["games"] for ply in game["plies"]}
    has_cube = match["cube_limit"] != 1 or _DOUBLE in kinds
    if match["match_length"] or not has_cube:
        return Terms(match["match_length"], cube=has_cube)
    beavers = match["beaver"] or _BEAVER in kinds
    return Terms(money=Money(match["jacoby"], beavers, cube_limit(match["cube_limit"])))


def _read_game(builder: Builder, game: Record, points: tuple[int, int]) -> None:
    plies, first = game["plies"], builder.seq
    start = _position(board) if (board := game.get("initial_board")) else None
    on_roll = None
    if plies and plies[0]["action_id"] == _SET_BOARD and not plies[0].get("d1"):
        start, on_roll = _position(plies[0]["set_position"]), _player(plies[0])
        plies = plies[1:]
    doubles = min(game.get("auto_doubles", 0), MAX_CUBE_LOG + 1)
    builder.begin_game(
        points,
        position=start,
        cube=(game.get("initial_cube_value") or 1) << doubles,
        owner=_seat(game.get("initial_cube_owner")),
        crawford=None if game["is_crawford"] else False,
    )
    _comment(builder, game)
    for ply in plies:
        if not builder.is_game_over:
            _act(builder, ply)
        _comment(builder, ply)
    if (winner := _seat(game["winner"])) is not None:
        builder.result(winner, game["points_won"])
    elif builder.seq == first and on_roll is not None:
        builder.turn(on_roll)


def _act(builder: Builder, ply: Record) -> None:
    """Resignations and the marks of an end are passed over, since the game has its result."""
    kind, by = ply["action_id"], _player(ply)
    if kind <= _LAST_ROLL:
        builder.roll(by, Roll(ply["d1"], ply["d2"]))
        starts = [step["from"] if by else BAR - step["from"] for step in ply["moves"]]
        steps = zip(starts, ply["moves"], strict=True)
        builder.play([(start, max(start - step["pips"], 0)) for start, step in steps])
    elif kind in (_DOUBLE, _BEAVER, _RACCOON):
        builder.double(by)
    elif kind == _TAKE:
        builder.take(by)
    elif kind == _DROP:
        builder.drop(by)
    elif kind == _NO_ROLL:
        builder.turn(by)
        builder.missing_turn(builder.state.position)
    elif kind == _SET_BOARD and ply.get("d1"):
        after = _position(ply["set_position"])
        builder.roll(by, Roll(ply["d1"], ply["d2"]))
        builder.play_to(after.swapped() if by else after)
    elif kind == _SET_BOARD:
        builder.turn(by)
        builder.edit(_position(ply["set_position"]))
    elif kind == _SET_CUBE:
        builder.turn(builder.state.turn if builder.is_in_game else by)
        state = builder.state
        board = state.position.swapped() if state.turn else state.position
        builder.edit(board, ply["cube_value"], _seat(ply.get("cube_owner")))


def _player(ply: Record) -> Player:
    """A ply's colour is the reverse of a seat."""
    return 0 if ply["color"] else 1


def _seat(code: int | None) -> Player | None:
    return code if code in (0, 1) else None


def _position(counts: list[int]) -> Position:
    return position_from(counts[::-1])


def _comment(builder: Builder, record: Record) -> None:
    """An annotation with a key is a program's, and not a person's."""
    for note in record.get("annotations", ()):
        if not note.get("key") and isinstance(text := note.get("value"), str):
            builder.comment(text)
