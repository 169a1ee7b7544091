"""One game of a long session at a time: its actions, whether its review has changed, and its sums.

Nothing here reads more of a match than the games that it is asked about.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict

import sqlalchemy as sa

from gammonry.analysis import Performance, Tally
from gammonry.rules import WHITE, Ending, Event, MatchState, Result
from gammonry.rules.events import extend_story
from gammonry.rules.match import GameEnd
from gammonry.store.db.database import insert_or_update
from gammonry.store.matches.queries import NO_END, load_events
from gammonry.store.matches.records import MatchRecord
from gammonry.store.matches.tables import actions
from gammonry.store.review.tables import reviewed_games, reviews

Performances = tuple[Performance, Performance]

_ANY_END = GameEnd(WHITE, 0, Result.SINGLE, Ending.BORNE_OFF)  # The next game needs only the score.


def story(connection: sa.Connection, match: MatchRecord, games: range) -> list[Event]:
    """Return the actions of these games, without those that were undone."""
    events: list[Event] = []
    seq, state = _last_end(connection, match, reviewed_games.c.game < games.start)
    # An opening throw that was entered wrongly begins no game, so one round may fall short.
    while state.game < games.stop:
        later = _starts(match).where(actions.c.seq > seq).order_by(actions.c.seq)
        last = connection.scalar(later.offset(games.stop - state.game - 1).limit(1))
        more = load_events(connection, match, seq, state, last or NO_END)
        extend_story(events, more)
        if last is None:
            break
        seq, state = last, more[-1].after
    return [each for each in events if each.after.game in games]


def event(connection: sa.Connection, match: MatchRecord, seq: int) -> Event | None:
    """Return the action with this number, or None if the match has none."""
    after, state = _last_end(connection, match, reviewed_games.c.last_seq < seq)
    events = load_events(connection, match, after, state, seq)
    return events[-1] if after + len(events) == seq else None


def span(connection: sa.Connection, match: MatchRecord, seq: int) -> range:
    """Return the numbers of all actions in the same game as this one."""
    starts = _starts(match)
    first = starts.where(actions.c.seq <= seq).order_by(actions.c.seq.desc()).limit(1)
    following = starts.where(actions.c.seq > seq).order_by(actions.c.seq).limit(1)
    return range(connection.scalar(first) or 1, connection.scalar(following) or NO_END)


def mark_changed(
    connection: sa.Connection, match: MatchRecord, games: Iterable[int], story: Iterable[Event] = ()
) -> None:
    """Raise the review's revision. `story` has some of these games whole, to note their ends."""
    this = reviews.update().filter_by(match_number=match.number)
    counted = this.values(revision=reviews.c.revision + 1).returning(reviews.c.revision)
    changed = {"revision": connection.execute(counted).scalar_one(), "sums": None}
    ends = {each.after.game: each for each in story}
    for game in games:
        values = changed | (_end(ends[game]) if game in ends else {})
        key = {"match_number": match.number, "game": game}
        insert_or_update(connection, reviewed_games, key, values)


def changed_since(connection: sa.Connection, match: MatchRecord, revision: int) -> list[range]:
    query = sa.select(reviewed_games.c.game).filter_by(match_number=match.number)
    return runs(connection.scalars(query.where(reviewed_games.c.revision > revision)))


def runs(games: Iterable[int]) -> list[range]:
    """Return these games in order, as ranges of consecutive ones."""
    found: list[range] = []
    for game in sorted(games):
        start = found.pop().start if found and found[-1].stop == game else game
        found.append(range(start, game + 1))
    return found


def read_sums(
    connection: sa.Connection, match: MatchRecord
) -> dict[int, tuple[int, Performances | None]]:
    """Return each game's revision, and its players' sums unless they are out of date."""
    query = sa.select(*reviewed_games.c["game", "revision", "sums"])
    rows = connection.execute(query.filter_by(match_number=match.number))
    return {game: (revision, sums and _read(sums)) for game, revision, sums in rows}


def keep_sums(
    connection: sa.Connection, match: MatchRecord, revision: int, last: Event, both: Performances
) -> None:
    """Store the sums of the game that ends with `last`, unless it has a later revision."""
    values = _end(last) | {"revision": revision, "sums": json.dumps([asdict(e) for e in both])}
    key = {"match_number": match.number, "game": last.after.game}
    insert_or_update(connection, reviewed_games, key, values, reviewed_games.c.revision == revision)


def _starts(match: MatchRecord) -> sa.Select[int]:
    query = sa.select(actions.c.seq).filter_by(match_number=match.number)
    return query.where(actions.c.kind.in_(["opening", "setup"]))


def _last_end(
    connection: sa.Connection, match: MatchRecord, wanted: sa.ColumnElement[bool]
) -> tuple[int, MatchState]:
    """Return the latest noted end of these games, or else the match's start."""
    query = reviewed_games.select().filter_by(match_number=match.number)
    query = query.where(wanted, reviewed_games.c.last_seq.is_not(None))
    row = connection.execute(query.order_by(reviewed_games.c.game.desc()).limit(1)).first()
    if row is None:
        return 0, MatchState(match.terms)
    points = row.white_points, row.black_points
    return row.last_seq, MatchState(match.terms, points, row.game, row.crawford, end=_ANY_END)


def _end(last: Event) -> dict[str, object]:
    white, black = last.after.points
    return {
        "last_seq": last.seq,
        "white_points": white,
        "black_points": black,
        "crawford": last.after.crawford,
    }


def _read(text: str) -> Performances:
    white, black = (
        Performance(**each | {part: Tally(**each[part]) for part in ("checker", "cube")})
        for each in json.loads(text)
    )
    return white, black
