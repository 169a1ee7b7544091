"""Merges two spellings of a player's name, in present and future matches, and undoes a merge."""

from collections.abc import Mapping

import sqlalchemy as sa

from gammonry.rules import GammonryError
from gammonry.rules.errors import quoted
from gammonry.store.db.database import upsert
from gammonry.store.library import names
from gammonry.store.library.headings import NAME_FIELDS
from gammonry.store.library.tables import heading_edits, spellings
from gammonry.store.matches.tables import matches, seats
from gammonry.store.review.tables import blocks, decisions, reviews
from gammonry.text import Message


def merged(connection: sa.Connection, owner: int) -> dict[str, str]:
    """Return each merged spelling, with the name that it was merged into."""
    query = sa.select(spellings.c.spelling, spellings.c.name).filter_by(owner=owner)
    return dict(connection.execute(query).all())


def resolved(merges: Mapping[str, str], spelling: str) -> str:
    """Return the name under which this spelling is shown."""
    for _ in merges:  # Two merges at one moment could make a ring, so this is no `while`.
        if spelling not in merges:
            break
        spelling = merges[spelling]
    return spelling


def merge(connection: sa.Connection, owner: int, spelling: str, name: str) -> str:
    """Show `spelling` as `name` from now on, and return the name that is shown."""
    undo(connection, owner, spelling)  # Two people at one device may have typed it again since.
    name = resolved(merged(connection, owner), name)
    _check(connection, owner, spelling, name)
    mine = set(names.mine(connection, owner))
    for player, field in enumerate(NAME_FIELDS):
        seated = _seated(owner, spelling).where(seats.c.player == player)
        written = seated.add_columns(sa.literal(field), seats.c.name)
        keep = upsert(connection, heading_edits)
        keep = keep.from_select(["match_number", "field", "written"], written)
        connection.execute(keep.on_conflict_do_nothing())
        _rename(connection, seated, player, name)
    claims = {"spelling_was_mine": spelling in mine, "name_was_mine": name in mine}
    row = {"owner": owner, "spelling": spelling, "name": name} | claims
    connection.execute(upsert(connection, spellings).on_conflict_do_nothing(), row)
    if spelling in mine:
        names.claim(connection, owner, mine - {spelling} | {name})
    return name


def undo(connection: sa.Connection, owner: int, spelling: str) -> bool:
    """Give the spelling back to every match that has it. Return False if it was not merged."""
    forget = spellings.delete().filter_by(owner=owner, spelling=spelling)
    undone = connection.execute(forget.returning(spellings)).first()
    if undone is None:
        return False
    merges = merged(connection, owner)
    alike = [each for each in [spelling, *merges] if resolved(merges, each) == spelling]
    typed = sa.func.coalesce(heading_edits.c.edited, heading_edits.c.written)
    query = sa.select(heading_edits.c.match_number).join(matches)
    query = query.where(matches.c.owner == owner, typed.in_(alike))
    for player, field in enumerate(NAME_FIELDS):
        _rename(connection, query.where(heading_edits.c.field == field), player, spelling)
    if undone.spelling_was_mine:
        borrowed = set() if undone.name_was_mine else {resolved(merges, undone.name)}
        names.claim(connection, owner, set(names.mine(connection, owner)) - borrowed | {spelling})
    return True


def is_in_use(connection: sa.Connection, owner: int, name: str) -> bool:
    return connection.execute(_seated(owner, name).limit(1)).first() is not None


def _check(connection: sa.Connection, owner: int, spelling: str, name: str) -> None:
    if name == spelling:
        raise GammonryError(Message("the two names are one already"))
    if not is_in_use(connection, owner, spelling):
        raise GammonryError(
            Message("none of your imported matches has %(name)s", name=quoted(spelling))
        )
    met = _seated(owner, spelling).intersect(_seated(owner, name))
    if connection.execute(met).first():
        raise GammonryError(
            Message(
                "%(name)s and %(other)s have played each other, so they are two people",
                name=quoted(spelling),
                other=quoted(name),
            )
        )


def _seated(owner: int, name: str) -> sa.Select[int]:
    """Select the owner's matches with this player. An account's name is its holder's to change."""
    query = sa.select(seats.c.match_number).join_from(seats, matches)
    return query.where(matches.c.owner == owner, seats.c.name == name, seats.c.account.is_(None))


def _rename(connection: sa.Connection, which: sa.Select[int], player: int, name: str) -> None:
    numbers = which.correlate(None)
    # This waits for any worker that is saving one of these reviews under the old name.
    lock = reviews.update().where(reviews.c.match_number.in_(numbers))
    connection.execute(lock.values(games=reviews.c.games))
    for table in decisions, blocks, seats:  # The seats go last, since they may tell which.
        change = table.update().where(table.c.match_number.in_(numbers), table.c.player == player)
        connection.execute(change.values(name=name))
