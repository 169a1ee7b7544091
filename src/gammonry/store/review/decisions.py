"""A row for each real choice in a review, which searches read, and each player's sums."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from gammonry.analysis import Decision, Judgement, Kind
from gammonry.analysis.findings import pr_weight
from gammonry.analysis.habits import habits_of
from gammonry.analysis.phases import phase_of
from gammonry.analysis.rollouts import position_key
from gammonry.engine import DEEP
from gammonry.formats import parse_id, xgid
from gammonry.rules import BAR, Position, Score, Situation
from gammonry.rules.actions import Player
from gammonry.rules.steps import facing
from gammonry.store.library import ratings
from gammonry.store.library.tables import imports
from gammonry.store.matches.practice import practice_games
from gammonry.store.matches.records import MatchRecord, SeatKind
from gammonry.store.matches.tables import matches, seats
from gammonry.store.review import blocks
from gammonry.store.review.games import span
from gammonry.store.review.tables import decisions, findings, performances, reviewed_games
from gammonry.store.rollouts import results

THEMED_LOSS = 40
"""In millipoints: mistakes and blunders get themes, and inaccuracies do not."""

Described = list[tuple[Decision, dict[str, Any]]]


class Occurrence(NamedTuple):
    """Where a position came up, and what was chosen there."""

    match_id: str
    seq: int
    played: str


def board_bytes(position: Position) -> bytes:
    """Return 26 signed bytes: the opponent's bar, the 24 points of the side on roll, and its bar.

    The opponent's checkers count as negative.
    """
    mover, opponent = position.mover, position.opponent
    points = (mover[point] - opponent[facing(point)] for point in range(1, BAR))
    return bytes(count % 256 for count in (-opponent[BAR], *points, mover[BAR]))


def described(found: Iterable[Decision]) -> Described:
    """Prepare the choices for `add`. This is slow, so do it before taking the write lock."""
    return [
        (each, _facts(each.judgement) | _verdict(each.judgement))
        for each in found
        if each.is_choice
    ]


def add(connection: sa.Connection, match: MatchRecord, choices: Described) -> None:
    practice = practice_games(connection, match)
    dates = sa.select(imports.c.date, matches.c.played_at).select_from(matches.outerjoin(imports))
    written, stored = connection.execute(dates.where(matches.c.number == match.number)).one()
    played_on = written if match.imported else stored.date()
    shared = {"match_number": match.number, "played_on": played_on}
    # A better copy of a file may have corrected the names since the review began.
    seated = sa.select(seats.c.player, seats.c.name).filter_by(match_number=match.number)
    names = dict(connection.execute(seated).all())
    rows = []
    searched = [each for each, _ in choices]
    seen = {owner: results.applied(connection, owner, searched) for owner in owners_of(match)}
    for index, (each, description) in enumerate(choices):
        row = shared | description | {"name": names[each.player]}
        row |= {"seq": each.seq, "player": each.player, "practice": each.game in practice}
        for owner, theirs in seen.items():
            rolled = {} if theirs[index] is each else _verdict(theirs[index].judgement)
            rows.append(row | rolled | {"owner": owner, "own": _is_own(match, each.player, owner)})
    if rows:
        connection.execute(decisions.insert(), rows)
        _sum_up(connection, match, searched)


def correct(
    connection: sa.Connection,
    match: MatchRecord,
    searched: Sequence[Decision],
    owners: Sequence[int] = (),
) -> None:
    """Store these verdicts, or an owner's rollouts in their place. By default it is for all."""
    for owner in owners or owners_of(match):
        theirs = decisions.update().filter_by(match_number=match.number, owner=owner)
        for each in results.applied(connection, owner, searched):
            connection.execute(theirs.filter_by(seq=each.seq), _verdict(each.judgement))
    if searched:
        _sum_up(connection, match, searched)


def has_more_than(connection: sa.Connection, owner: int, position: Position, count: int) -> bool:
    """Return whether the owner has more decisions on this board. It reads no more than that."""
    query = sa.select(decisions.c.number).filter_by(owner=owner, board=board_bytes(position))
    return connection.scalar(query.offset(count).limit(1)) is not None


def in_position(
    connection: sa.Connection, owner: int, situation: Situation, match_id: str | None = None
) -> list[Occurrence]:
    """Return the owner's decisions that a rollout of this situation would judge."""
    # Within one match, adding 0 keeps the database from walking the index of boards.
    whose = decisions.c.owner + 0 if match_id else decisions.c.owner
    query = (
        sa.select(decisions.c.xgid, matches.c.id, *decisions.c["seq", "played"])
        .join_from(decisions, matches)
        .where(whose == owner, decisions.c.board == board_bytes(situation.position))
        .where(decisions.c.dice == int(str(situation.roll or 0)))
    )
    if match_id:
        query = query.where(matches.c.id == match_id)
    rows, key = connection.execute(query).all(), position_key(situation)
    alike = {text for text in {row.xgid for row in rows} if position_key(parse_id(text)) == key}
    return [Occurrence(*rest) for text, *rest in rows if text in alike]


def is_reviewed(connection: sa.Connection, owner: int, situation: Situation) -> bool:
    """Return whether either player faced this situation in one of the owner's reviews."""
    return bool(connection.scalar(_faced(owner, situation).select()))


def has_deep_verdict(connection: sa.Connection, owner: int, situation: Situation) -> bool:
    """Return whether one of the owner's reviews judged this situation at the deep level."""
    same = (key == decisions.c[key.name] for key in findings.primary_key)
    found = _faced(owner, situation).where(*same, findings.c.ply == int(DEEP))
    return bool(connection.scalar(found.select()))


def _faced(owner: int, situation: Situation) -> sa.Exists:
    ids = [xgid(replace(situation, bottom_on_roll=seat)) for seat in (True, False)]
    on_board = decisions.c.board == board_bytes(situation.position)
    return sa.exists().where(decisions.c.owner == owner, on_board, decisions.c.xgid.in_(ids))


def forget_after(connection: sa.Connection, match: MatchRecord, game: int, seq: int) -> None:
    """Remove what the review found after this game, which ends with this action."""
    for table in findings, decisions:
        later = table.delete().filter_by(match_number=match.number).where(table.c.seq > seq)
        connection.execute(later)
    for table in performances, reviewed_games:
        later = table.delete().filter_by(match_number=match.number).where(table.c.game > game)
        connection.execute(later)
    ratings.sum_up(connection, match.number)
    blocks.pack(connection, match.number)


def _facts(judgement: Judgement) -> dict[str, Any]:
    situation = judgement.situation
    side = -1 if judgement.kind is Kind.TAKE else 1
    away = situation.score.away[::side] if isinstance(situation.score, Score) else (0, 0)
    pips = situation.position.pips
    return {
        "kind": judgement.kind.value,
        "away": away[0],
        "opponent_away": away[1],
        "dice": int(str(situation.roll or 0)),
        "pip_lead": side * (pips.opponent - pips.mover),
        "phase": phase_of(situation.position).value,
        "board": board_bytes(situation.position),
        "xgid": xgid(situation),
        "played": str(judgement.played),
    }


def _verdict(judgement: Judgement) -> dict[str, Any]:
    error = judgement.cube_error
    return {
        "counted": judgement.counted,
        "loss": judgement.millipoints,
        "equity": round(1000 * judgement.equity),
        "cube_error": error and error.value,
        "best": str(judgement.best),
        "trials": judgement.trials,
        "habits": " ".join(each.value for each in habits_of(judgement)),
        "themes": None if judgement.millipoints >= THEMED_LOSS else "",
    }


def owners_of(match: MatchRecord) -> list[int]:
    accounts = {seat.account for seat in match.seats if seat.account is not None}
    return sorted(accounts or {match.owner})


def _is_own(match: MatchRecord, player: Player, owner: int) -> bool:
    seat, other = match.seats[player], match.seats[1 - player]
    if seat.account is not None:
        return seat.account == owner
    return seat.kind is SeatKind.PERSON and other.kind is SeatKind.COMPUTER


def _sum_up(connection: sa.Connection, match: MatchRecord, changed: Sequence[Decision]) -> None:
    """Sum up the games of these decisions again, and pack these decisions again."""
    alike = ["match_number", "owner", "player", "practice"]
    lost = sa.cast(decisions.c.loss, sa.Double) * (pr_weight(match.terms.length) / 1000)
    is_play = decisions.c.kind == Kind.PLAY.value
    sums = {
        f"{part}_{name}": sa.func.sum(sa.case((wanted, value), else_=0))
        for part, wanted in (("checker", is_play), ("cube", ~is_play))
        for name, value in (("count", 1), ("lost", lost), ("squares", lost * lost))
    }
    for game, seq in {each.game: each.seq for each in changed}.items():
        within = span(connection, match, seq)
        query = (
            sa.select(*decisions.c[tuple(alike)], sa.literal(game), *sums.values())
            .where(decisions.c.match_number == match.number, decisions.c.counted)
            .where(decisions.c.seq >= within.start, decisions.c.seq < within.stop)
            .group_by(*decisions.c[tuple(alike)])
        )
        connection.execute(performances.delete().filter_by(match_number=match.number, game=game))
        connection.execute(performances.insert().from_select([*alike, "game", *sums], query))
    ratings.sum_up(connection, match.number)
    seqs = [each.seq for each in changed]
    blocks.pack(connection, match.number, range(min(seqs), max(seqs) + 1))
