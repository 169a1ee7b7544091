"""Reads the match in a .bgf file. Green is player 0, and red is player 1."""

from dataclasses import replace
from enum import IntEnum
from itertools import pairwise
from typing import Any

from gammonry.formats.dates import read_date
from gammonry.formats.errors import UnreadableMatchError
from gammonry.formats.fields import cube_limit, position_from
from gammonry.formats.matches.bgf.container import unpack
from gammonry.formats.transcripts.builder import Builder
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import BAR, Money, Position, Roll, Terms
from gammonry.rules.actions import Player
from gammonry.rules.variant import STANDARD, variant_starting_at
from gammonry.text import Message

Record = dict[str, Any]

_PLAYERS = {-1: 0, 1: 1}
_EVENT = 7  # in place of the first die


class _Event(IntEnum):
    DOUBLE = 1
    TAKE = 2
    DROP = 3
    WIN = 4
    NO_MOVE = 5
    RESIGN = 9


def read_bgf(data: bytes) -> Transcript:
    """Raises `UnreadableMatchError`, or the `GammonryError` of something impossible in it."""
    document = unpack(data)
    try:
        return _read(document)
    except (AttributeError, LookupError, TypeError) as error:
        raise UnreadableMatchError(
            Message("the file is damaged: part of its match is missing")
        ) from error


def _read(match: Record) -> Transcript:
    games = match["games"]
    variant = variant_starting_at(_start(games[0])) if games else STANDARD
    terms = replace(_terms(match), variant=variant)
    builder = Builder(terms, crawford_rule=bool(match.get("useCrawford", True)))
    builder.comment(_text(match, "comment"))
    scores = [(_whole(game["scoreGreen"]), _whole(game["scoreRed"])) for game in games]
    scores.append((_whole(match.get("finalGreen", 0)), _whole(match.get("finalRed", 0))))
    for game, (before, after) in zip(games, pairwise(scores), strict=True):
        _begin(builder, game, before)
        builder.comment(_text(game, "comment"))
        for move in game["moves"]:
            by = _PLAYERS[move["player"]]
            if _event(move) == _Event.WIN:
                # The score comes first, since a money game that was given up can have 0 points.
                gained = after[by] - before[by]
                builder.result(by, gained if gained > 0 else max(_whole(game["wonPoints"]), 0))
            else:
                _act(builder, by, move)
            builder.comment(_text(move, "comment"))
    return builder.finish(
        "bgf",
        (_text(match, "nameGreen"), _text(match, "nameRed")),
        date=read_date(_text(match, "date")),
        event=", ".join(filter(None, (_text(match, "event"), _text(match, "round")))),
        site=_text(match, "site") or _text(match, "location"),
    )


def _terms(match: Record) -> Terms:
    events = [_event(move) for game in match["games"] for move in game["moves"]]
    length = _whole(match["matchlen"])
    has_cube = bool(match.get("useCube", True)) or _Event.DOUBLE in events
    if length or not has_cube:
        return Terms(length, cube=has_cube)
    beavers = bool(match.get("useBeaver")) or (_Event.DOUBLE, _Event.DOUBLE) in pairwise(events)
    limit = cube_limit(_whole(match.get("cubeLimit", 0)))
    return Terms(money=Money(bool(match.get("useJacoby")), beavers, limit))


def _start(game: Record) -> Position:
    counts = [_whole(game["initial"]["points"][place]) for place in range(BAR + 1)]
    *from_red, green_bar, red_bar = counts
    return position_from([red_bar, *reversed(from_red), green_bar])


def _begin(builder: Builder, game: Record, points: tuple[int, int]) -> None:
    initial = game["initial"]
    builder.begin_game(
        points,
        position=_start(game),
        cube=max(_whole(initial.get("cube", 1)), 1),
        owner=_PLAYERS.get(initial.get("cubeOwner")),
        crawford=None if game.get("isCrawford") else False,
    )


def _act(builder: Builder, by: Player, move: Record) -> None:
    event = _event(move)
    if event == _Event.RESIGN:
        return  # the win that follows says what came of it
    if builder.is_game_over:
        builder.warn(Message("a move comes after the end of the game, and is left out"))
    elif event is None:
        builder.roll(by, Roll(_whole(move["red"]), _whole(move["green"])))
        steps = zip(map(_whole, move["from"]), map(_whole, move["to"]), strict=False)
        builder.play([(start, max(end, 0)) for start, end in steps if start > 0])
    elif event == _Event.NO_MOVE:
        builder.roll(by, Roll(_whole(move["from"][0]), _whole(move["to"][0])))
        builder.play([])
    elif event == _Event.DOUBLE:
        builder.double(by)
    elif event == _Event.TAKE:
        builder.take(by)
    elif event == _Event.DROP:
        builder.drop(by)
    else:
        builder.warn(Message("an event of the unknown kind %(event)s is left out", event=event))


def _event(move: Record) -> int | None:
    return _whole(move["red"]) if move["green"] == _EVENT else None


def _whole(value: object) -> int:
    if type(value) is not int or abs(value) >= 10**9:
        raise TypeError("a whole number belongs here")
    return value


def _text(record: Record, key: str) -> str:
    value = record.get(key)
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""
