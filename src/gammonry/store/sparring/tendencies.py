"""A stored player's PR by phase and cube habits, from their latest matches without help."""

import json
from collections import defaultdict

import sqlalchemy as sa

from gammonry.analysis import Kind, Tally
from gammonry.analysis.findings import pr_weight
from gammonry.analysis.phases import GamePhase
from gammonry.analysis.sparring.fitting import CubeAction, CubeHabits, Tendencies, cube_habits
from gammonry.rules.choices import CubeChoice
from gammonry.store.library.names import is_mine
from gammonry.store.matches.tables import matches
from gammonry.store.review.decision_json import read_cube
from gammonry.store.review.tables import blocks, decisions, findings

LATEST = 100

_MOST_CUBE_ACTIONS = 4000
_YES = {choice.value for choice in (CubeChoice.DOUBLE, CubeChoice.TAKE, CubeChoice.BEAVER)}


def tendencies(
    connection: sa.Connection, owner: int, name: str | None = None, latest: int = LATEST
) -> Tendencies:
    """Measure the player of this name in the owner's library, or with None the owner."""
    day = sa.func.max(blocks.c.played_on)
    newest = (
        sa.select(blocks.c.match_number)
        .where(_is_theirs(connection, blocks, owner, name))
        .group_by(blocks.c.match_number)
        .order_by(day.desc().nulls_last(), blocks.c.match_number.desc())
    )
    numbers = connection.scalars(newest.limit(latest)).all()
    theirs = decisions.c.match_number.in_(numbers) & _is_theirs(connection, decisions, owner, name)
    alike = decisions.c.kind, decisions.c.phase, matches.c.length
    sums = (
        sa.select(*alike, sa.func.count(), sa.func.sum(decisions.c.loss))
        .join_from(decisions, matches)
        .where(theirs, decisions.c.counted)
        .group_by(*alike)
    )
    tallies = defaultdict[GamePhase | None, Tally](Tally)
    for kind, phase, length, count, loss in connection.execute(sums):
        key = GamePhase(phase) if kind == Kind.PLAY.value else None
        lost = loss * pr_weight(length) / 1000
        tallies[key] = Tally(tallies[key].decisions + count, tallies[key].lost + lost)
    phases = {phase: tallies[phase] for phase in GamePhase if phase in tallies}
    return Tendencies(len(numbers), phases, tallies[None], _cube_habits(connection, theirs))


def busiest_players(connection: sa.Connection, owner: int, limit: int) -> list[str]:
    """Return the other players' names, those with the most reviewed matches first."""
    query = (
        sa.select(blocks.c.name)
        .where(blocks.c.owner == owner, blocks.c.name != "", ~is_mine(connection, blocks, owner))
        .group_by(blocks.c.name)
        .order_by(sa.func.count().desc(), blocks.c.name)
    )
    return list(connection.scalars(query.limit(limit)))


def _is_theirs(
    connection: sa.Connection, table: sa.Table, owner: int, name: str | None
) -> sa.ColumnElement[bool]:
    is_named = (table.c.name == name) & (table.c.name != "")
    who = is_mine(connection, table, owner) if name is None else is_named
    return (table.c.owner == owner) & ~table.c.practice & who


def _cube_habits(connection: sa.Connection, theirs: sa.ColumnElement[bool]) -> CubeHabits:
    same = sa.and_(*(key == decisions.c[key.name] for key in findings.primary_key))
    # After the Crawford game a double is routine, and says nothing of a player's judgement.
    is_double = (decisions.c.kind == Kind.DOUBLE.value) & (decisions.c.opponent_away != 1)
    query = (
        sa.select(decisions.c.kind, decisions.c.played, findings.c.decision)
        .join_from(decisions, findings, same)
        .where(theirs, is_double | (decisions.c.kind == Kind.TAKE.value))
        .order_by(decisions.c.number.desc())
    )
    actions = defaultdict[Kind, list[CubeAction]](list)
    for kind, played, verdict in connection.execute(query.limit(_MOST_CUBE_ACTIONS)):
        if (cube := read_cube(json.loads(verdict)["cube"])).available:
            actions[Kind(kind)].append(CubeAction(cube, played in _YES))
    return cube_habits(actions[Kind.DOUBLE], actions[Kind.TAKE])
